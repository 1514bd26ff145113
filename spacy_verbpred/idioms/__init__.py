"""Finding idioms, and telling their literal uses from their figurative ones."""
