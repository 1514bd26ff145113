"""The steps that build the idiom tables."""
