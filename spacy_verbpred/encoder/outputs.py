"""What the network says of each word."""

from typing import NamedTuple

import numpy as np

ROLES = (None, "subject", "object", "recipient")
PRONOUN_REACH = 192  # words back
PRIOR_STEP = 0.25  # the types' priors are log shares, in steps of this


class Outputs(NamedTuple):
    """For one window. Each but the last has a row for each word."""

    tags: np.ndarray
    relations: np.ndarray
    arcs: np.ndarray  # how well it would hang on each word
    roles: np.ndarray  # the role that each word has for it
    happened: np.ndarray
    senses: np.ndarray  # a vector, to compare with those of its synsets
    joins: np.ndarray  # how surely it ends a verb's phrase, as "off" or "place" can
    types: np.ndarray  # a score for each type, then the weights of the two priors
    pronouns: np.ndarray  # a vector for what it looks back to,
    mentions: np.ndarray  # and one for what later pronouns find in it
    literal: np.ndarray  # the log odds that the marked idiom is meant literally

    def of_window(self, number: int, width: int, words: int) -> "Outputs":
        """Where these are for several windows, each filled up to `width` rows."""
        rows = slice(number * width, number * width + words)
        tags, relations, arcs, roles, *others = (part[rows] for part in self[:-1])
        parts = [tags, relations, arcs[:, :words], roles[:, :words], *others, self.literal[number, None]]
        return Outputs(*parts)
