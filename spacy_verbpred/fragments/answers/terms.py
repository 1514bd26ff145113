"""Words that can be moved about, and ways to search a list of them."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from spacy.lang.en.lex_attrs import like_num
from spacy.lang.lex_attrs import is_quote

from ...language import inflection, words
from ...language.tree import Tree
from ...language.words import word_set

BE, DO, HAVE = word_set("am is are was were"), word_set("do does did"), word_set("have has had")
IN_FULL = words.CONTRACTIONS | words.CLIPPED | words.CHATTY | {"pm": "p.m."}
BEFORE_IS = words.QUESTION_WORDS | words.PERSONS | {"that", "there"}  # after these, "'s" is no possessive
SUBORDINATORS = word_set("because cause cos since when whenever if unless while until till after before once so as")
DETERMINERS = words.ARTICLES | word_set("my your his her its our their some any every each another no")
PREPOSITIONS = words.PREPOSITIONS | word_set("near outside inside opposite past via underneath throughout")
TIME_ADVERBS = word_set("now then soon later earlier early late ago today tonight tomorrow yesterday next first again")
TIMES = words.TIME_NOUNS | word_set(
    "spring summer autumn winter christmas easter dawn dusk fortnight lunchtime o'clock p.m. a.m."
)
CLAUSE_OPENERS = SUBORDINATORS - {"as", "so"}
MIDDLE_ADVERBS = word_set("not ever never just already always usually really still also often actually even normally")


class Term(NamedTuple):
    text: str
    norm: str
    pos: str
    tag: str = ""
    dep: str = ""  # for a clitic, which one it was, since "'s" and "'d" have two readings
    lemma: str = ""
    joined: bool = False  # to the word before, without a space
    opens: bool = False  # its utterance, so that a capital says nothing
    said: bool = False  # in the reply, not restored

    @property
    def is_auxiliary(self) -> bool:
        return self.norm in words.AUXILIARIES

    @property
    def is_verb(self) -> bool:
        return self.pos in ("VERB", "AUX") and self.dep != "amod"

    @property
    def is_finite(self) -> bool:
        return self.tag in ("VBD", "VBZ", "VBP", "MD")

    @property
    def is_preposition(self) -> bool:
        return (
            self.norm in PREPOSITIONS
            and self.dep not in ("prt", "quantmod")
            and self.pos not in ("VERB", "NOUN", "PART", "ADJ")
        )

    @property
    def is_time(self) -> bool:
        return inflection.singular(self.norm) in TIMES and not self.is_verb

    @property
    def can_be_finite(self) -> bool:
        return self.can_be("VBD") or self.can_be("VBZ")

    def can_be(self, tag: str) -> bool:
        """Whether the word has this form of some verb, whatever its own tag."""
        return inflection.is_lemma(self.norm, "verb") if tag == "VB" else bool(inflection.lemmas(self.norm, tag))

    def as_verb(self, tag: str) -> "Term":
        lemmas = [] if tag in ("VB", "VBP") else inflection.lemmas(self.norm, tag)
        lemma = self.lemma if self.lemma in lemmas else lemmas[0] if lemmas else inflection.verb_base(self.norm)
        return self._replace(pos="VERB", tag=tag, dep="", lemma=lemma)

    def as_noun(self) -> "Term":
        lemma = inflection.singular(self.norm)
        return self._replace(pos="NOUN", tag="NN" if lemma == self.norm else "NNS", lemma=lemma)

    def spelled(self, text: str) -> "Term":
        return self._replace(text=text, norm=text.lower())


Terms = list[Term]


def new(text: str, pos: str, tag: str = "") -> Term:
    return Term(text, text.lower(), pos, tag, lemma=text.lower())


def written(tree: Tree, start: int, end: int) -> str:
    """The text of these tokens, several times faster than by a Span."""
    return "".join([" " * (i > start and not _is_joined(tree, i)) + tree.text(i) for i in range(start, end)])


def _is_joined(tree: Tree, token: int) -> bool:
    return tree.offset[token] == tree.end[token - 1]


def read(tree: Tree, start: int, end: int) -> Terms:
    """The tokens without quotes, with verbs' clitics spelled out, and in lower case if all were in capitals."""
    terms: Terms = []
    whole = written(tree, start, end)
    is_shouted, joined = len(whole) > 4 and whole.isupper(), False
    for i in range(start, end):
        text, joined = tree.text(i), joined and _is_joined(tree, i)
        pos, tag, dep = tree.strings[tree.pos[i]], tree.strings[tree.tag[i]], tree.strings[tree.dep[i]]
        if text.isspace() or (is_quote(text) and tag != "POS"):
            joined = joined and not text.isspace()
            continue
        lower = text.lower().replace("’", "'")
        text = text.lower() if is_shouted else text
        term = Term(text, IN_FULL.get(lower, lower), pos, tag, dep, tree.lemma(i), joined)
        if joined and lower in words.CLITICS and (lower[-1] != "s" or term.is_verb or terms[-1].norm in BEFORE_IS):
            term = term.spelled(words.CLITICS[lower])._replace(pos="AUX", dep=f"'{lower[-1]}", joined=False)
        elif lower in ("got", "been"):
            helper = len(terms) - (2 if ends_in(terms, ["not"]) else 1)
            if helper > 0 and terms[helper].dep == "'s":
                terms[helper] = terms[helper].spelled("has")
        elif lower == "may" and (end == start + 1 or (i + 1 < end and like_num(tree.text(i + 1)))):
            term = term._replace(pos="PROPN", tag="NNP")
        elif term.norm == "not":
            term = term._replace(pos="PART", tag="RB")
        terms.append(term)
        joined = True
    return terms


def find(terms: Sequence[Term], test: Callable[[Term], object], start: int = 0) -> int:
    """The place of the first word that passes the test, or else the end."""
    return next((i for i in range(start, len(terms)) if test(terms[i])), len(terms))


def find_helper(terms: Sequence[Term]) -> int:
    """The place of the first helping verb, or else the end."""
    return find(terms, lambda term: term.pos == "AUX")


def skip(terms: Sequence[Term], norms: Collection[str], start: int = 0) -> int:
    """The place of the first word that is none of these, or else the end."""
    return find(terms, lambda term: term.norm not in norms, start)


def has(terms: Sequence[Term], norms: Collection[str]) -> bool:
    return any(term.norm in norms for term in terms)


def ends_in(terms: Sequence[Term], norms: Collection[str]) -> bool:
    return is_at(terms, len(terms) - 1, norms)


def is_at(terms: Sequence[Term], place: int, norms: Collection[str]) -> bool:
    return 0 <= place < len(terms) and terms[place].norm in norms


def spelling(terms: Sequence[Term]) -> str:
    return " ".join(term.norm for term in terms)
