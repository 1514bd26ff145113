"""The part that a noun plays in the clause that describes it."""

from ..language import words
from ..language.tree import Tree, each, ids
from .clause import Kernel
from .phrases import whole

RELATIVES, RELATIVE_ADVERBS = ids(" ".join(words.RELATIVES)), ids(" ".join(words.RELATIVE_ADVERBS))
# "The day she left" has no gap for an object.
ADVERBIAL_NOUNS = ids("way time day year night moment minute week month morning reason place")
VB, VBN, WHOSE, COMMA = each("VB VBN whose ,")


def resolve_relative(tree: Tree, kernel: Kernel, antecedent: int) -> None:
    replace_relatives(tree, kernel, antecedent)
    if has_gap(tree, kernel):
        fill_gap(tree, kernel, antecedent)


def resolve_quantified(tree: Tree, kernel: Kernel) -> None:
    """ "Two pumps, both of which leaked" may be parsed as two sentences."""
    quantifier = kernel.own_subject
    if quantifier and quantifier > 1 and tree.norm[quantifier - 1] == COMMA and whole(tree, quantifier) != quantifier:
        replace_relatives(tree, kernel, quantifier - 2)


def replace_relatives(tree: Tree, kernel: Kernel, antecedent: int) -> None:
    """Put the antecedent in place of "who", "that" or "all of which"."""
    relatives = [
        word for word in _arguments(kernel) if word < kernel.verb and tree.norm[whole(tree, word)] in RELATIVES
    ]
    if relatives:
        pronoun = min(relatives)
        kernel.negated |= tree.word(pronoun) in words.NEGATIVES  # "none of whom"
        kernel.subjects = list(dict.fromkeys(antecedent if word == pronoun else word for word in kernel.subjects))
        kernel.objects = list(dict.fromkeys(antecedent if word == pronoun else word for word in kernel.objects))
        kernel.obliques = [(before, antecedent if word == pronoun else word) for before, word in kernel.obliques]


def has_gap(tree: Tree, relative: Kernel) -> bool:
    """Whether a relative clause has yet to say what part its antecedent plays."""
    antecedent = tree.head[relative.verb]
    if any(word <= antecedent for word in _arguments(relative)):
        return False
    opening = tree.norm[antecedent : relative.verb]
    return WHOSE not in opening and RELATIVE_ADVERBS.isdisjoint(opening)


def fill_gap(tree: Tree, kernel: Kernel, antecedent: int) -> None:
    if kernel.stranded is not None:
        kernel.obliques.append((tree.word(kernel.stranded), antecedent))
        kernel.stranded = None
    elif kernel.subjects and not (kernel.objects or kernel.clauses) and tree.norm[antecedent] not in ADVERBIAL_NOUNS:
        kernel.objects = [antecedent]


def take_modified_noun(tree: Tree, kernel: Kernel, noun: int) -> None:
    """A participle after a noun: "the man sitting there", "a bridge designed by a student"."""
    tag = tree.tag[kernel.verb]
    if kernel.auxiliary is None and tag != VB and not kernel.grammatical_subjects:
        if tag == VBN:
            kernel.make_passive()
        kernel.inherit([noun])


def _arguments(kernel: Kernel) -> list[int]:
    return kernel.subjects + kernel.objects + [word for _, word in kernel.obliques]
