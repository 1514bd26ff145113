"""The chance that a predicate happened: the encoder's for its verb, held to what the rules are sure of."""

from ..language.tree import Tree
from .extract import Verb
from .mood import QUESTION_WORDS
from .phrases import extent

AT_MOST_IF_DENIED = 0.3
AT_MOST_IF_OPEN = 0.45  # asked, commanded, supposed, intended or stopped


def chances(tree: Tree, verb: Verb, chance: float) -> list[float]:
    """One for each typed verb. They differ in "sells bread but not milk"."""
    kernel, denials = verb.kernel, [typed.negated for typed in verb.typed]
    if_affirmed = if_denied = chance
    if any(denials) and not all(denials):  # the encoder may have meant either side
        if_denied = min(chance, 1 - chance)
        if kernel.negated and kernel.modality is None:
            if_affirmed = 1 - if_denied
    most = AT_MOST_IF_OPEN if _is_open(tree, verb) else 1
    return [round(min(if_denied, AT_MOST_IF_DENIED) if denied else min(if_affirmed, most), 3) for denied in denials]


def _is_open(tree: Tree, verb: Verb) -> bool:
    """ "Did he leave?" leaves it open, where "Why did he leave?" takes it for granted."""
    kernel = verb.kernel
    if kernel.mood == "question":
        return QUESTION_WORDS.isdisjoint(tree.norm[extent(tree, kernel.verb)[0] : kernel.verb])
    return kernel.is_undone or kernel.mood == "command" or kernel.scope in ("if", "unless")
