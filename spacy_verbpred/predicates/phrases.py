"""Inside a verb's arguments: conjuncts, the objects of prepositions, and where a phrase starts and ends."""

from ..language.tree import CLAUSAL, Tree, each, ids
from ..language.words import QUANTIFIERS, word_set

MAX_CONJUNCTS = 10
IN_A_LIST, CONJUNCTIONS, SUBJECTS, OBJECTS = ids("conj neg"), ids("cc"), ids("nsubj"), ids("pobj")
CLAUSES = ids("ccomp xcomp csubj csubjpass pcomp")
MARKS, PREPOSITIONAL = ids("SPACE PUNCT"), ids("ADP VERB")
NOT_ARGUMENTS = MARKS | ids("INTJ")
BEFORE_A_PHRASE = ids("preconj cc neg mark intj dep nsubj")
AFTER_A_PHRASE = ids("appos relcl acl advcl parataxis dep intj neg")
AFTER_A_CONJUNCT = AFTER_A_PHRASE | ids("conj cc dobj")
# "A lot of people" are people.
PARTITIVES = ids(QUANTIFIERS) | ids(
    "each lot lots couple numbers kind kinds sort sorts type types varieties bunch rest majority minority plenty "
    "handful dozen dozens scores tens hundreds thousands millions billions percent % group groups pair pairs tons "
    "loads heaps amounts quantities bit bits piece pieces thirds"
)
# "A number of farmers" are farmers, but "the number of farmers" is a number.
PARTITIVES_AFTER_A = ids("number amount quantity deal variety range host series load ton total third")
DETERMINERS, INDEFINITE, PROPER = ids("det"), ids("a an"), ids("NNP NNPS")
APPROXIMATE, BEFORE_AN_AMOUNT = (
    ids("about around over under"),
    word_set("at by for in of to with"),
)  # "for over a month"
SUBSTITUTES = ids("instead rather")
# Set phrases, whose noun is nobody's object.
ADVERBIALS = {
    tuple(each(phrase))
    for phrase in (
        *("at all", "at least", "at first", "at last", "at once", "by far", "of course", "for example", "for instance"),
        *("for sure", "in fact", "in addition", "in general", "in particular", "in turn"),
    )
}
OPENERS = dict(zip(each("'' -RRB-"), each("`` -LRB-"), strict=True))
APPOS, CONJ, POBJ, PCOMP, PREP, ACL = each("appos conj pobj pcomp prep acl")
ADP, NUM, OF, TO, COMMA = each("ADP NUM of to ,")
LEFT, RIGHT = -1, 1

Edges = dict[tuple[int, int], int]  # by word and side; kept for a tree, they spare nested clauses the same walk


def arguments(tree: Tree, first: int) -> list[int]:
    """The word and its conjuncts, up to `MAX_CONJUNCTS` in all."""
    if tree.pos[first] in NOT_ARGUMENTS:
        return []
    found = [first]
    dep, children = tree.dep, tree.children
    for word in found:
        for child in children[word]:
            if child > word and (dep[child] == CONJ or dep[child] == APPOS) and len(found) < MAX_CONJUNCTS:
                found += [child] if _is_listed(tree, child) else []
    return found


def _is_listed(tree: Tree, word: int) -> bool:
    if tree.pos[word] in CLAUSAL:
        return not tree.children[word]  # a noun with the wrong tag: "no fracture or swelling"
    # The parser often takes the second item of a list for an apposition.
    return tree.dep[word] == CONJ or tree.child(word, IN_A_LIST) is not None


def joint(tree: Tree, word: int) -> int | None:
    """The norm of the "and", "or" or "but" that joins the next conjunct to this word."""
    conjunction = tree.child(word, CONJUNCTIONS)
    return None if conjunction is None else tree.norm[conjunction]


def prepositional_objects(tree: Tree, first: int) -> list[tuple[str, int]]:
    """Each preposition with its object: "out of the box", "in Paris and in Rome"."""
    if tuple(tree.norm[first : first + 2]) in ADVERBIALS and tree.head[first + 1] == first:
        return []
    found = []
    is_paired = first > 0 and tree.norm[first - 1] in SUBSTITUTES  # "rather than", "instead of"
    prepositions = [(f"{tree.word(first - 1)} {tree.word(first)}" if is_paired else tree.word(first), first)]
    for words, preposition in prepositions:
        for child in tree.children[preposition]:
            relation = tree.dep[child]
            if relation == POBJ or (relation == PCOMP and tree.pos[child] != ADP):
                for word in arguments(tree, child):
                    found.append((words, word))
            elif (tree.pos[child] == ADP or relation == PREP) and len(prepositions) < MAX_CONJUNCTS:
                if relation == CONJ or child != preposition + 1:
                    prepositions.append((tree.word(child), child))
                elif tree.children[child]:
                    prepositions.append((_joined(tree, words, child), child))
                else:  # "because of", with its object on the first word
                    words = _joined(tree, words, child)
    return found[:MAX_CONJUNCTS]


def _joined(tree: Tree, words: str, second: int) -> str:
    is_approximate = tree.norm[second] in APPROXIMATE and words in BEFORE_AN_AMOUNT
    return words if is_approximate else f"{words} {tree.word(second)}"


def whole(tree: Tree, word: int) -> int:
    """The "farmers" of "tens of thousands of farmers", or the word itself."""
    norm = tree.norm
    while word + 1 < len(norm) and norm[word + 1] == OF and _is_partitive(tree, word):
        inner = tree.child(word + 1, OBJECTS)
        if inner is None or inner < word:
            break
        word = inner
    return word


def _is_partitive(tree: Tree, word: int) -> bool:
    if tree.norm[word] in PARTITIVES_AFTER_A:
        determiner = tree.child(word, DETERMINERS)
        return determiner is not None and tree.norm[determiner] in INDEFINITE
    return tree.pos[word] == NUM or (tree.norm[word] in PARTITIVES and tree.tag[word] not in PROPER)


def extent(tree: Tree, word: int, edges: Edges | None = None) -> tuple[int, int]:
    """The first and last word of a phrase, without conjuncts, appositions or relative clauses; or of a whole clause."""
    if not tree.children[word]:
        return word, word
    edges = {} if edges is None else edges
    if tree.pos[word] in CLAUSAL or (tree.dep[word] in CLAUSES and tree.child(word, SUBJECTS) is not None):
        first, last = _edge(tree, word, LEFT, edges), _edge(tree, word, RIGHT, edges)
    else:
        first, last = _phrase_start(tree, word, edges), _phrase_end(tree, word, edges)
    tag = tree.tag
    if last + 1 < len(tag) and (opener := OPENERS.get(tag[last + 1])):
        inside = tag[first:last]
        last += inside.count(opener) > inside.count(tag[last + 1])
    return first, last


def _edge(tree: Tree, word: int, side: int, edges: Edges) -> int:
    """The outermost word under this one that isn't a mark."""
    path = []
    while (word, side) not in edges:
        path.append((word, side))
        outer = word
        for child in tree.children[word][::-side]:
            if tree.pos[child] not in MARKS:
                outer = child
                break
        if (outer - word) * side <= 0:
            edges[word, side] = word
        else:
            word = outer
    edge = edges[word, side]
    for step in path:
        edges[step] = edge
    return edge


def _phrase_start(tree: Tree, word: int, edges: Edges) -> int:
    for child in tree.children[word]:
        if child > word:
            break
        if tree.pos[child] not in MARKS and tree.dep[child] not in BEFORE_A_PHRASE:
            return _edge(tree, child, LEFT, edges) if tree.children[child] else child
    return word


def _phrase_end(tree: Tree, word: int, edges: Edges) -> int:
    dep, norm, outside = tree.dep, tree.norm, AFTER_A_CONJUNCT
    while True:
        last = word
        for child in tree.children[word]:
            if child < word or tree.pos[child] in MARKS:
                continue
            if dep[child] == ACL and norm[child - 1] == TO:  # "a plan to close it"
                return _edge(tree, child, RIGHT, edges)
            if dep[child] in outside or (norm[child - 1] == COMMA and tree.pos[child] in PREPOSITIONAL):
                break
            last = child
        if last == word or not tree.children[last]:
            return last
        word, outside = last, AFTER_A_PHRASE  # the conjuncts of "a box of apples and pears" are inside
