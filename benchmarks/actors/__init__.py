"""Benchmarks of `actors`."""
