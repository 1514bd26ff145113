"""Script-based surprisal, fragments and their completions (Lemke, Schäfer, Drenhaus and Reich 2020)."""
