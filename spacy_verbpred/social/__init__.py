"""Social text: the pipeline reads a normalised copy, and its analysis is put back on the user's own tokens."""
