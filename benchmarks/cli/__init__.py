"""The command line: its cost, its memory and its scale."""
