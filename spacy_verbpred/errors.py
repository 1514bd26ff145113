"""The errors that users can act on."""


class InputError(ValueError):
    """A file, setting or text can't be used as it is."""


class TableError(InputError):
    """A table is missing, damaged, of another kind or from a newer release."""


class PipelineError(InputError):
    """The spaCy pipeline doesn't give a component what it needs."""
