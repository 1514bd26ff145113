"""Arguments that deny their verb, such as "no dog", or that escape its denial."""

from ..language import words
from ..language.tree import Tree, each, ids, where
from .phrases import SUBSTITUTES, extent, joint

NEGATIVES = ids(words.NEGATIVES)
NOT_ONLY = ids("only just merely simply solely least")
DETERMINERS = ids("det preconj neg")
BEFORE_A_NOUN = ids("det poss amod nummod")
LISTED, ALTERNATIVES = ids("conj appos"), ids("or nor")
# "At no time did he pay" denies the paying, where "He left with no money" doesn't deny the leaving.
CIRCUMSTANCES = ids("time point way means circumstances case event account stage sense")
POBJ, NOT, NOR, BUT, OF, THAN = each("pobj not nor but of than")
# A tree without these has no negative phrase.
SIGNS = NEGATIVES | SUBSTITUTES | {NOT, NOR}


def near_signs(tree: Tree) -> set[int]:
    """The only words that can be negative."""
    signs = where(tree.norm, SIGNS)
    if not signs:
        return set()
    heads = {tree.head[sign] for sign in signs}
    return heads.union(signs, where(tree.dep, LISTED), *[tree.children[head] for head in heads])


def is_plain_not(tree: Tree, word: int) -> bool:
    """As against "not only"."""
    return word + 1 == len(tree.norm) or tree.norm[word + 1] not in NOT_ONLY


def is_replaced(tree: Tree, word: int) -> bool:
    """Whether it follows "instead of" or "rather than"."""
    return word > 1 and tree.norm[word - 2] in SUBSTITUTES and tree.norm[word - 1] in (OF, THAN)


def is_negative(tree: Tree, word: int) -> bool:
    """Whether the phrase is like "nobody", "no dog", "not milk" or "rather than milk", or follows one in a list."""
    if _has_negative_word(tree, word):
        return True
    if tree.dep[word] == POBJ:  # "in Rome but not in Paris"
        return any(tree.norm[child] == NOT and is_plain_not(tree, child) for child in tree.children[tree.head[word]])
    if tree.dep[word] not in LISTED:
        return False
    first = extent(tree, word)[0]
    return tree.norm[first - 1] == NOT or is_replaced(tree, first) or _continues_a_denial(tree, word)


def is_contrasted(tree: Tree, word: int) -> bool:
    """The nurse of "not a doctor but a nurse"."""
    if tree.dep[word] == POBJ:
        word = tree.head[word]
    return tree.dep[word] in LISTED and joint(tree, tree.head[word]) == BUT


def _has_negative_word(tree: Tree, word: int) -> bool:
    norm = tree.norm
    for child in tree.children[word]:
        if child > word:
            break
        if norm[child] in NEGATIVES and tree.dep[child] in DETERMINERS:
            return True
        if norm[child] == NOT and is_plain_not(tree, child):
            return True
    return norm[word] in NEGATIVES


def _continues_a_denial(tree: Tree, word: int) -> bool:
    """True of the water in "no heating, water or light", but not of the debt in "no money and a big debt"."""
    while tree.dep[word] in LISTED and tree.head[word] < word:
        before = tree.head[word]
        conjunction = joint(tree, before)
        if conjunction == NOR:
            return True
        if conjunction == BUT or (conjunction not in ALTERNATIVES and tree.child(word, BEFORE_A_NOUN) is not None):
            return False
        if _has_negative_word(tree, before):
            return True
        word = before
    return False
