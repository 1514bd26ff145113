"""The figures of docs/idiom_cohesion.md."""
