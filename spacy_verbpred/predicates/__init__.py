"""Verb predicates: who did what to whom, in which sense and verb class."""
