"""The steps that build the table of verb predicates."""
