"""The figures for verb predicates, their clusters and their features."""
