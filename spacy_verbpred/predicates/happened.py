"""The chance that a predicate happened: the encoder's for its verb, held to what the rules are sure of."""

from .clause import Kernel
from .extract import TypedVerb

AT_MOST_IF_OPEN = 0.4  # for what is asked, commanded or supposed


def p_happened(chance: float, kernel: Kernel, typed: TypedVerb) -> float:
    """One verb can be both affirmed and denied: "sells bread but not milk"."""
    if typed.negated:
        chance = min(chance, 1 - chance)
    elif kernel.negated and kernel.modality is None:
        chance = max(chance, 1 - chance)
    if kernel.mood != "statement" or kernel.scope in ("if", "unless"):
        chance = min(chance, AT_MOST_IF_OPEN)
    return round(chance, 3)
