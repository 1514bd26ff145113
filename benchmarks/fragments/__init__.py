"""The figures in docs/methods/fragments.md."""
