"""Words that can be moved about, and the phrases that they form."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ...language import inflection, words
from ...language.words import word_set

BE = word_set("am is are was were")
CLITICS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "s": "is", "d": "would"}
CLITICS |= {f"'{clitic}": verb for clitic, verb in CLITICS.items()}
CONTRACTIONS = {
    **words.CONTRACTIONS,
    "nt": "not",
    "ai": "is",
    "sha": "shall",
    "gon": "going",
    "na": "to",
    "u": "you",
    "pm": "p.m.",
}
SUBORDINATORS = word_set("because cause cos since when whenever if unless while until till after before once so as")
DETERMINERS = words.ARTICLES | word_set("my your his her its our their some any every each another no")
PREPOSITIONS = words.PREPOSITIONS | word_set("near outside inside opposite past via underneath throughout")
TIME_ADVERBS = word_set("now then soon later earlier early late ago today tonight tomorrow yesterday next first again")
TIMES = words.TIME_NOUNS | word_set(
    "spring summer autumn winter christmas easter dawn dusk fortnight lunchtime o'clock p.m. a.m."
)
NOMINAL = word_set("NOUN PROPN NUM ADJ SYM")
MODIFYING = word_set("amod compound nummod nmod poss quantmod")


class Term(NamedTuple):
    text: str
    norm: str
    pos: str
    tag: str = ""
    dep: str = ""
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

    def can_be(self, tag: str) -> bool:
        """Whether the word has this form of some verb, whatever its own tag."""
        return inflection.is_lemma(self.norm, "verb") if tag == "VB" else bool(inflection.lemmas(self.norm, tag))

    def as_verb(self, tag: str) -> "Term":
        lemmas = [] if tag in ("VB", "VBP") else inflection.lemmas(self.norm, tag)
        lemma = self.lemma if self.lemma in lemmas else lemmas[0] if lemmas else inflection.verb_base(self.norm)
        return self._replace(pos="VERB", tag=tag, dep="", lemma=lemma)

    def spelled(self, text: str) -> "Term":
        return self._replace(text=text, norm=text.lower())


Terms = list[Term]


class Phrase(NamedTuple):
    """A noun phrase from `start` to `end`. Its preposition, if it has one, stands just before `start`."""

    start: int
    end: int
    preposition: str

    @property
    def head(self) -> int:
        return self.end - 1


def new(text: str, pos: str, tag: str = "") -> Term:
    return Term(text, text.lower(), pos, tag, lemma=text.lower())


def read(doc: Doc, start: int, end: int) -> Terms:
    """The tokens without quotes, with verbs' clitics spelled out, and in lower case if all were in capitals."""
    terms: Terms = []
    span = doc[start:end]
    is_shouted, joined = span.text.isupper() and len(span.text) > 4, False
    for token in span:
        if token.is_space or (token.is_quote and token.tag_ != "POS"):
            joined = joined and not (token.is_space or token.whitespace_)
            continue
        lower = token.lower_.replace("’", "'")
        text = token.lower_ if is_shouted else token.text
        term = Term(
            text, CONTRACTIONS.get(lower, lower), token.pos_, token.tag_, token.dep_, token.lemma_.lower(), joined
        )
        if joined and lower in CLITICS and (lower[-1] != "s" or _takes_clitic(terms[-1], term)):
            term = term.spelled(CLITICS[lower])._replace(pos="AUX", dep=f"'{lower[-1]}", joined=False)
        elif lower in ("got", "been") and (helper := len(terms) - 1 - is_at(terms, len(terms) - 1, ["not"])) > 0:
            terms[helper] = terms[helper].spelled("has") if terms[helper].dep == "'s" else terms[helper]
        elif lower == "may" and (span.end == start + 1 or token.i + 1 < end and token.nbor().like_num):
            term = term._replace(pos="PROPN", tag="NNP")
        elif term.norm == "not":
            term = term._replace(pos="PART", tag="RB")
        terms.append(term)
        joined = not token.whitespace_
    return terms


def _takes_clitic(before: Term, clitic: Term) -> bool:
    return clitic.is_verb or before.norm in words.QUESTION_WORDS | words.PERSONS | {"that", "there"}


def find(terms: Sequence[Term], test: Callable[[Term], object], start: int = 0) -> int:
    """The place of the first word that passes the test, or else the end."""
    return next((i for i in range(start, len(terms)) if test(terms[i])), len(terms))


def is_at(terms: Sequence[Term], place: int, norms: Collection[str]) -> bool:
    return 0 <= place < len(terms) and terms[place].norm in norms


def spelling(terms: Sequence[Term]) -> str:
    return " ".join(term.norm for term in terms)


def phrase_end(terms: Sequence[Term], start: int) -> int:
    """The end of the plain noun phrase that opens here, or `start` if none does."""
    end, has_head = start, False
    while end < len(terms):
        term, after = terms[end], terms[end + 1] if end + 1 < len(terms) else None
        leads_on = after is not None and (after.pos in NOMINAL or after.dep == "amod") and not after.is_time
        if term.tag == "POS" or (term.norm == "-" and term.joined and end > start):
            has_head = False
        elif term.norm in DETERMINERS - {"her"} or term.pos == "DET" or (term.tag == "PRP$" and leads_on):
            if has_head:
                break
        elif term.pos == "PRON":
            return end + (end == start or term.norm == "one")
        elif term.pos in NOMINAL or term.dep == "amod" or term.is_time:
            if has_head and (term.pos != "NOUN" or term.is_time or terms[end - 1].dep == "dative"):
                is_name = term.pos == terms[end - 1].pos == "PROPN" and not term.is_time
                if not is_name and terms[end - 1].dep not in MODIFYING:
                    break
            has_head = term.pos in ("NOUN", "PROPN")
        elif not (not has_head and after and (term.pos, after.pos) in (("ADV", "ADJ"), ("ADV", "NUM"))):
            break
        end += 1
    return end


def phrases(terms: Sequence[Term]) -> list[Phrase]:
    found, start = [], 0
    while start < len(terms):
        end = phrase_end(terms, start)
        if end > start:
            found.append(Phrase(start, end, terms[start - 1].norm if start and terms[start - 1].is_preposition else ""))
        start = max(end, start + 1)
    return found


def whole_end(terms: Sequence[Term], start: int, links: Collection[str] = ("of", "and", "or")) -> int:
    """The end of a noun phrase with those that `links` tie to it."""
    end = phrase_end(terms, start)
    while end > start and is_at(terms, end, links) and phrase_end(terms, end + 1) > end + 1:
        end = phrase_end(terms, end + 1)
    return end


def is_phrase(terms: Sequence[Term]) -> bool:
    """Whether the words are one noun phrase, with any prepositions before and in it, and nothing else."""
    start = find(terms, lambda term: term.pos not in ("ADV", "ADP") and not term.is_preposition)
    return start < whole_end(terms, start, PREPOSITIONS | {"and", "or", ","}) == len(terms)


def is_time(terms: Sequence[Term]) -> bool:
    """Of a phrase such as "last week", "in 1987" or "soon"."""
    last = terms[-1]
    is_year = last.norm.isdigit() and len(last.norm) == 4
    return last.is_time or last.norm in TIME_ADVERBS or is_year or last.norm in ("time", "times") or ":" in last.norm


def has_main_clause(terms: Sequence[Term]) -> bool:
    """Whether a finite verb follows a subject, outside any relative or subordinate clause."""
    if terms[0].is_auxiliary and terms[0].pos == "AUX" and terms[0].tag != "VB" and terms[1:]:
        return True
    for place, term in enumerate(terms):
        if (term.norm in SUBORDINATORS - {"so"} or place and term.norm in words.RELATIVES) and place + 1 < len(terms):
            return False
        if place and (term.is_finite or term.pos == "AUX" and term.is_auxiliary) and term.dep not in ("relcl", "acl"):
            before = terms[place - 1]
            is_noun = place + 1 == len(terms) and before.norm in DETERMINERS
            if not is_noun and before.pos != "CCONJ" and any(each.pos != "ADV" for each in terms[:place]):
                return True
    return False


def before_time(terms: Terms, start: int = 1) -> int:
    """The place of the words that close a clause by saying when: a place or a manner goes before them."""
    places = [find(terms, lambda term: term.norm in SUBORDINATORS | TIME_ADVERBS | {"during"}, start)]
    for phrase in phrases(terms):
        if phrase.start >= start and is_time(terms[phrase.start : phrase.end]):
            is_object = not phrase.preposition and terms[phrase.start].norm in DETERMINERS - {"every", "each"}
            places += [] if is_object else [phrase.start - bool(phrase.preposition)]
    return min(places)
