"""Inside a verb's arguments: conjuncts, the objects of prepositions, and negative words."""

from ..language.tree import Tree, each, ids

MAX_CONJUNCTS = 10
NEGATIVES = ids("no nobody nothing none neither noone")
DETERMINERS = ids("det preconj")
CONJUNCTS = ids("conj")
CLAUSAL = ids("VERB AUX")
NOT_ARGUMENTS = ids("SPACE PUNCT INTJ")
APPOS, CONJ, POBJ, PCOMP, ADP = each("appos conj pobj pcomp ADP")


def arguments(tree: Tree, first: int) -> list[int]:
    """The token and its conjuncts, up to `MAX_CONJUNCTS` in all."""
    if tree.pos[first] in NOT_ARGUMENTS:
        return []
    found = [first]
    dep, children = tree.dep, tree.children
    for token in found:
        for child in children[token]:
            # The parser often takes the second item of a list for an apposition.
            listed = dep[child] == CONJ or (dep[child] == APPOS and tree.child(child, CONJUNCTS) is not None)
            if listed and len(found) < MAX_CONJUNCTS and tree.pos[child] not in CLAUSAL:
                found.append(child)
    return found


def prepositional_objects(tree: Tree, first: int) -> list[tuple[str, int]]:
    """Each preposition with its object: "out of the box", "in Paris and in Rome"."""
    found = []
    prepositions = [(tree.word(first), first)]
    for words, preposition in prepositions:
        for child in tree.children[preposition]:
            relation = tree.dep[child]
            if relation == POBJ or (relation == PCOMP and tree.pos[child] != ADP):
                for token in arguments(tree, child):
                    found.append((words, token))
            elif tree.pos[child] == ADP and len(prepositions) < MAX_CONJUNCTS:
                compound = relation != CONJ and child == preposition + 1
                prepositions.append((f"{words} {tree.word(child)}" if compound else tree.word(child), child))
    return found[:MAX_CONJUNCTS]


def is_negative(tree: Tree, token: int) -> bool:
    """Whether the phrase is like "nobody" or "no dog"."""
    norm = tree.norm
    for child in tree.children[token]:
        if norm[child] in NEGATIVES and tree.dep[child] in DETERMINERS:
            return True
    return norm[token] in NEGATIVES
