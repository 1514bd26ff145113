"""The figures in docs/fragment_surprisal.md and docs/study.md."""
