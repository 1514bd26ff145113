"""Self-contained HTML pages: annotated texts, and a table's clusters."""
