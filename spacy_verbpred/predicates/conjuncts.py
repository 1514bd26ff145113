"""What a verb shares with the one that it is joined to: "was arrested and charged", "didn't eat or drink"."""

from ..language.tree import Tree, each, ids
from .clause import PAST_OR_THIRD, Found, Kernel
from .phrases import CONJUNCTIONS, joint
from .relatives import replace_relatives
from .verbs import KnownVerbs

CONTRASTS = ids("but yet")
RELCL, VB, VBG, VBN = each("relcl VB VBG VBN")
NOR, PLEASE, THAT, THAN, AND, COMMA = each("nor please that than and ,")
CLIMB = 4  # steps up the tree


def share(tree: Tree, kernel: Kernel, found: Found, known: KnownVerbs) -> None:
    first = _like_conjunct(tree, kernel, found)
    if tree.dep[first.verb] == RELCL and kernel.grammatical_subjects:
        replace_relatives(tree, kernel, tree.head[first.verb])
    kernel.negated |= joint(tree, first.verb) == NOR
    # In "He says that A and that B", the parser may join B to "says".
    also_said = first.clauses and kernel.marker is not None and tree.norm[kernel.marker] == THAT
    kernel.scope = kernel.scope or (first.lemma if also_said else first.scope)
    if kernel.own_subject is not None or _starts_anew(tree, kernel, first):
        return
    if kernel.is_tenseless(tree):
        _share_helpers(tree, kernel, first)
    kernel.inherit(first.grammatical_subjects)
    if kernel.verb - first.verb == 2:
        _lend_back(kernel, first, known)


def _like_conjunct(tree: Tree, kernel: Kernel, found: Found) -> Kernel:
    """In "accused him of lying, and refused to pay", a tensed verb joins the tensed one, wherever it was hung."""
    word = first = tree.head[kernel.verb]
    if tree.tag[kernel.verb] in PAST_OR_THIRD and tree.tag[first] == VBG and found[first].auxiliary is None:
        for _ in range(CLIMB):
            word = tree.head[word]
            if word in found and tree.tag[word] == tree.tag[kernel.verb]:
                return found[word]
    return found[first]


def _share_helpers(tree: Tree, kernel: Kernel, first: Kernel) -> None:
    """A bare verb stands under the first one's "was", "will" and "not"."""
    if first.passive and tree.tag[kernel.verb] == VBN and not kernel.objects:
        kernel.make_passive()
    kernel.modal = first.modal
    if first.negated and kernel.auxiliary is None and not _is_set_apart(tree, first):
        kernel.negated = True


def _is_set_apart(tree: Tree, first: Kernel) -> bool:
    """As in "Don't run, and keep left", or "didn't eat but drink"."""
    conjunction = tree.child(first.verb, CONJUNCTIONS)
    if conjunction is None:
        return False
    return tree.norm[conjunction] in CONTRASTS or tree.norm[conjunction - 1 : conjunction + 1] == [COMMA, AND]


def _lend_back(kernel: Kernel, first: Kernel, known: KnownVerbs) -> None:
    """In "washed and dried the dishes" and "designed and built by us", the last words serve both verbs."""
    if first.passive and kernel.passive:
        first.subjects = first.subjects or kernel.subjects
    elif not (first.objects or kernel.passive) and known.transitive.get(first.lemma):
        first.objects = kernel.objects


def _starts_anew(tree: Tree, kernel: Kernel, first: Kernel) -> bool:
    """Whether a second verb is a command: in "It is late, so go", but not in "He will come and go"."""
    before = tree.norm[kernel.verb - 1]
    if tree.tag[kernel.verb] != VB or before == THAN:
        return False
    is_tensed = first.auxiliary is None and first.own_subject is not None and tree.tag[first.verb] in PAST_OR_THIRD
    return before == PLEASE or (is_tensed and kernel.auxiliary is None)
