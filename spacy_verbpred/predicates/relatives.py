"""The part that a noun plays in the clause or participle that describes it."""

from ..language import words
from ..language.inflection import is_lemma
from ..language.tree import Tree, each, ids
from .clause import Kernel
from .phrases import PROPER, whole
from .verbs import KnownVerbs

RELATIVES, RELATIVE_ADVERBS = ids(words.RELATIVES), ids(words.RELATIVE_ADVERBS)
# "The day she left" has no gap for an object.
ADVERBIAL_NOUNS = ids("way time day year night moment minute week month morning reason place")
# Nobody falls "a fallen tree".
SELF_DONE = words.word_set(
    "arrive collapse decay depart die elapse emerge escape expire fade fail fall grow lapse retire return rise rot "
    "shrink sink swell vanish wilt wither"
)
ADJECTIVES = words.word_set(
    "based called coming continued continuing existing following given known leading preceding related remaining "
    "amazing annoying disappointing exciting fucking inspiring relaxing stunning"
)
PAST, NOUNS = ids("VBN VBD"), ids("NOUN PROPN")
VB, VBG, VBN, HYPH, WHOSE, COMMA = each("VB VBG VBN HYPH whose ,")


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
    relatives = [word for word in kernel.arguments if word < kernel.verb and tree.norm[whole(tree, word)] in RELATIVES]
    if relatives:
        pronoun = min(relatives)
        kernel.negated |= tree.word(pronoun) in words.NEGATIVES  # "none of whom"
        kernel.subjects = list(dict.fromkeys(antecedent if word == pronoun else word for word in kernel.subjects))
        kernel.objects = list(dict.fromkeys(antecedent if word == pronoun else word for word in kernel.objects))
        kernel.obliques = [(before, antecedent if word == pronoun else word) for before, word in kernel.obliques]


def has_gap(tree: Tree, relative: Kernel) -> bool:
    """Whether a relative clause has yet to say what part its antecedent plays."""
    antecedent = tree.head[relative.verb]
    if any(word <= antecedent for word in relative.arguments):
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


def is_participle(tree: Tree, word: int, known: KnownVerbs) -> bool:
    """Whether a verb before a noun tells of an act, unlike in "a confused fan", "United States" or "break-up song"."""
    tag, form = tree.tag[word], tree.word(word)
    if not (form.isalpha() and (tag == VBG or tag in PAST)):
        return False
    if tree.tag[tree.head[word]] in PROPER and tree.text(word)[0].isupper():
        return False
    if tag == VBG and not tree.children[word] and known.transitive.get(known.lemma(tree, word)):
        return False  # "drinking water" drinks nothing
    return not (form in ADJECTIVES or is_lemma(form, "adj") or is_lemma(form, "noun"))


def take_following_noun(tree: Tree, kernel: Kernel, noun: int) -> None:
    """A participle before a noun: "the stolen car", "a barking dog", "a man-eating tiger"."""
    verb, tag = kernel.verb, tree.tag[kernel.verb]
    if tag == VBG:
        if verb > 1 and tree.tag[verb - 1] == HYPH and tree.pos[verb - 2] in NOUNS and tree.head[verb - 2] == verb:
            kernel.objects = kernel.objects or [verb - 2]
    elif kernel.lemma in SELF_DONE:
        kernel.objects, kernel.passive = [], False
    else:
        kernel.make_passive()
    if noun not in kernel.arguments:
        kernel.inherit([noun])
