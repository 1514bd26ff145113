"""What a clause takes from the one above it: an understood subject, a negation, and the word that it hangs on."""

from bisect import bisect_left

from ..language.tree import Tree, each, ids
from ..language.words import word_set
from .clause import COPULA_COMPLEMENTS, NONFINITE, Found, Kernel
from .negation import is_negative, is_replaced
from .phrases import joint
from .relatives import fill_gap, has_gap

# In "It is hard to say" and "Eggs are easy to cook", the subject doesn't do the saying or cooking.
TOUGH = ids("hard easy difficult tough impossible possible simple fun nice good great important harder easier")
# Verbs whose subject, not their object, does what the infinitive says.
PROMISING = word_set("promise vow")
SUBJECT_CONTROL = PROMISING | word_set("threaten offer use have spend take")
# What is said under these is over, or has yet to happen: with a gerund, and with an infinitive.
ENDING = word_set("stop quit cease avoid") | {"give up"}
INTENDING = PROMISING | word_set("want hope wish plan intend aim threaten pledge propose refuse decline fail cease")
# Those who do it are in a phrase: "call on Congress to act".
CONTROL_BY_PHRASE = word_set("on upon to with for")
# Verbs whose object does what a gerund says: "accused him of stealing", "kept her from leaving".
OBJECT_CONTROL = word_set(
    "accuse suspect convict acquit charge thank praise blame criticize criticise condemn commend congratulate forgive "
    "punish fine arrest jail sue fire reward credit attack slam stop prevent keep bar ban prohibit discourage deter "
    "dissuade save talk trick force pressure warn"
)
OBJECT_PREPOSITIONS = word_set("of for from into against with on")
# After these, a gerund is thought of, promised or prevented, and not just told.
OPEN_PREPOSITIONS = word_set("of from about against to into on")
# What stands before "he said" is what he said. Before another verb, it is a sentence of its own.
REPORTING = word_set(
    "say tell ask add write reply answer explain report claim argue note state suggest think believe guess suppose "
    "hope insist warn admit announce declare continue conclude recall remark observe cry shout whisper exclaim call "
    "murmur mutter demand wonder know mean seem predict estimate complain agree allege promise repeat respond tweet"
)
INVERTED_CONDITIONS = ids("had should were")
RELCL, ACOMP, VBG, TO, IT, WITHOUT, USING = each("relcl acomp VBG to it without using")


def take_controller(tree: Tree, kernel: Kernel, found: Found) -> None:
    """An infinitive's subject comes from above: "wants to go", "persuaded him to go", "is able to go"."""
    head = tree.head[kernel.verb]
    governor = found.get(head)
    if governor and _is_means(tree, kernel, governor):
        kernel.subjects = governor.subjects
        return
    kernel.scope = kernel.scope or (governor.lemma if governor else tree.lemma(head))
    kernel.is_undone = governor is not None and _undoes(tree, governor, kernel)
    if governor is None:
        if tree.dep[head] == ACOMP and tree.head[head] in found:
            _read_under_adjective(tree, kernel, head, found[tree.head[head]])
    elif governor.objects and tree.dep[governor.objects[0]] in COPULA_COMPLEMENTS:
        _read_under_adjective(tree, kernel, governor.objects[0], governor)
    elif governor.lemma in PROMISING and not (governor.passive or kernel.passive):
        kernel.subjects = governor.subjects  # whatever the encoder thinks: it has seen few of these
    elif governor.objects and governor.lemma not in SUBJECT_CONTROL:
        kernel.inherit(governor.objects)
    elif governor.lemma != "be":
        addressed = [word for before, word in governor.obliques if before in CONTROL_BY_PHRASE and word > head]
        kernel.inherit(addressed if addressed and addressed[-1] < kernel.verb else governor.grammatical_subjects)
        if tree.dep[head] == RELCL and has_gap(tree, governor):  # "the book I want to read"
            fill_gap(tree, kernel, tree.head[head])


def _undoes(tree: Tree, governor: Kernel, kernel: Kernel) -> bool:
    """Only where it is plainly asserted: who "never stops" or "should stop" working does work."""
    if governor.lemma not in (ENDING if tree.tag[kernel.verb] == VBG and kernel.auxiliary is None else INTENDING):
        return False
    is_denied = governor.negated or any(is_negative(tree, word) for word in governor.subjects)
    return governor.own_subject is not None and not (is_denied or governor.modality)


def _is_means(tree: Tree, kernel: Kernel, governor: Kernel) -> bool:
    """In "was measured using a ruler", it is whoever measures that uses."""
    return governor.passive and tree.norm[kernel.verb] == USING and kernel.marker is None and kernel.own_subject is None


def _read_under_adjective(tree: Tree, kernel: Kernel, adjective: int, copula: Kernel) -> None:
    if tree.norm[adjective] not in TOUGH:
        _inherit_unless_dummy(tree, kernel, copula)
    elif kernel.own_subject is None and not kernel.passive:
        kernel.subjects = [word for word in kernel.subjects if word not in copula.subjects]
        if not (kernel.objects or kernel.clauses or kernel.obliques) and kernel.stranded is None:
            kernel.objects = [word for word in copula.subjects if tree.norm[word] != IT]


def _inherit_unless_dummy(tree: Tree, kernel: Kernel, copula: Kernel) -> None:
    kernel.inherit([word for word in copula.grammatical_subjects if tree.norm[word] != IT])


def embed(tree: Tree, kernel: Kernel, governor: Kernel) -> None:
    if kernel.verb < governor.verb and governor.lemma not in REPORTING and kernel.marker is None:
        governor.clauses = [clause for clause in governor.clauses if clause != kernel.verb]
        return
    if governor.lemma != "be":
        kernel.scope = kernel.scope or governor.lemma
    elif governor.objects:  # "It is likely that he left", as against "The problem is that he left"
        kernel.scope = kernel.scope or tree.lemma(governor.objects[0])
    # In "let him go" and "want him to go", the inner subject is the outer object too.
    if kernel.is_tenseless(tree) and not (governor.objects or governor.passive) and kernel.marker is None:
        governor.objects = kernel.grammatical_subjects


def read_aside(kernel: Kernel, governor: Kernel) -> None:
    """In "Prices, he said, will rise", the main clause is what he said."""
    if kernel.lemma in REPORTING and kernel.subjects and not (kernel.objects or kernel.clauses):
        governor.scope = governor.scope or kernel.lemma


def read_gerund(tree: Tree, kernel: Kernel, found: Found) -> None:
    """After a preposition: "left without paying", "thanked her for coming", "is tired of waiting"."""
    preposition = tree.head[kernel.verb]
    head = tree.head[preposition]
    kernel.negated |= tree.norm[preposition] == WITHOUT or is_replaced(tree, preposition + 1)
    if tree.tag[kernel.verb] != VBG and not kernel.passive:
        return
    word = tree.word(preposition)
    governor = found.get(head) or found.get(tree.head[head])
    if word in OPEN_PREPOSITIONS and not kernel.negated:
        kernel.scope = kernel.scope or (found[head].lemma if head in found else tree.lemma(head))
    if governor is None:
        return
    if word in OBJECT_PREPOSITIONS and governor.objects and governor.lemma in OBJECT_CONTROL:
        kernel.inherit(governor.objects)
    elif head in found or tree.dep[head] == ACOMP:
        _inherit_from_main_clause(tree, kernel, governor)


def read_adverbial(tree: Tree, kernel: Kernel, found: Found) -> None:
    """Of purpose, time or condition: "sold it to pay", "while lifting a tray", "had he known"."""
    auxiliary, head = kernel.auxiliary, tree.head[kernel.verb]
    if kernel.own_subject is not None:
        opening = kernel.verb if auxiliary is None else auxiliary
        if opening < kernel.own_subject and tree.norm[opening] in INVERTED_CONDITIONS:
            kernel.scope, kernel.modal = "if", None
        elif kernel.marker is None:  # "If A and B, ...", with B hung beside A
            siblings = tree.children[head]
            place = bisect_left(siblings, kernel.verb)
            first = found.get(siblings[place - 1]) if place else None
            if first and joint(tree, first.verb) is not None:
                kernel.scope = first.scope
        return
    if auxiliary is not None and tree.norm[auxiliary] == TO:
        kernel.scope = kernel.scope or "to"
    if tree.tag[kernel.verb] in NONFINITE and (governor := found.get(head) or found.get(tree.head[head])):
        _inherit_from_main_clause(tree, kernel, governor)


def _inherit_from_main_clause(tree: Tree, kernel: Kernel, governor: Kernel) -> None:
    """What "was sold to pay a debt" didn't pay it, but he who "was hurt while lifting" did lift."""
    if _is_means(tree, kernel, governor):
        kernel.subjects = governor.subjects
    elif governor.passive and not kernel.passive and kernel.scope == "to":
        kernel.inherit(governor.subjects)
    elif governor.lemma == "be":
        _inherit_unless_dummy(tree, kernel, governor)
    else:
        kernel.inherit(governor.grammatical_subjects)
