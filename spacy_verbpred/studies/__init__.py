"""The omission study: are predictable words left out more often?"""
