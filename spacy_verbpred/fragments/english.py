"""English sentences as messages. This runs on every token of every Doc, so it reads columns, not Tokens."""

import numpy as np
from spacy import symbols as sym
from spacy.attrs import DEP, HEAD, IDX, LEMMA, LOWER, POS, SENT_START, TAG
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, Token

from .lexicon import english_verbs
from .words import MODIFIER, NOUN, PRONOUN, VERB, Sentence, Word, plain, word_set


def _ids(names: str) -> frozenset[int]:
    return frozenset(map(get_string_id, names.split()))


ROOT, DATIVE, OF, FOR = map(get_string_id, ["ROOT", "dative", "of", "for"])
TO, GERUND, PARTICIPLE = map(get_string_id, ["TO", "VBG", "VBN"])
KINDS = {sym.VERB: VERB, sym.NOUN: NOUN, sym.PROPN: NOUN, sym.NUM: NOUN, sym.ADJ: MODIFIER, sym.PRON: PRONOUN}
FUNCTION_DEPS = _ids("aux auxpass advmod det predet expl nummod quantmod prep mark intj case cc")
MODIFIER_DEPS = _ids("amod compound nmod poss")
FUNCTION_LEMMAS = word_set("be other many much more most few less least several such same own please")
BEFORE_INFINITIVE = _ids("going gon have has had got used")  # auxiliaries in all but their tag
MOVING = _ids("go walk drive return get")
LET, US = _ids("let"), _ids("'s ’s")
ANAPHORS = _ids("it them they he him she her this that these those one ones")
RELATIVE_TAGS = _ids("WDT WP PRP$")
CALENDAR = (
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday "
    "January February March April May June July August September October November December"
)
TIMES = _ids(
    "second minute hour day week weekend month year decade century time while moment morning noon afternoon evening "
    "night midnight today tonight tomorrow yesterday am pm bit lot way "
    f"example instance {CALENDAR} {CALENDAR.lower()}"
)
TIME_PREPOSITIONS = _ids("in on at for after before during until till since within by over")
PREPOSITIONS = {"into": "in", "inside": "in", "onto": "on", "upon": "on", "towards": "toward", "till": "until"}
SUBJECTS = _ids("nsubj nsubjpass csubj csubjpass expl")
ARGUMENTS = _ids("ROOT nsubj nsubjpass csubj dobj dative attr acomp oprd xcomp ccomp")
CLAUSES = _ids("ROOT conj ccomp parataxis")
PARTICLES = _ids("up down off on in out over away back around through")
BASE = _ids("VB VBP")
OBJECT_OPENERS, OPENERS = _ids("the a an your my some it them"), _ids("please then now just next first and")


def sentences(doc: Doc) -> list[Sentence]:
    parse = _Parse(doc)
    return [
        Sentence(parse.idx[start], parse.words(start, end), parse.is_fragment(start, end))
        for start, end in zip(parse.starts, [*parse.starts[1:], len(doc)], strict=True)
    ]


def particles(sentence: Span) -> list[str]:
    return [token.lower_ for token in sentence if token.lower in PARTICLES]


def governor(token: Token) -> Token | None:
    """The verb that a word is an argument of, or the word itself if it heads the utterance. None for a modifier."""
    while token.dep_ == "conj":
        token = token.head
    if token.dep_ in ("pobj", "pcomp"):
        token = token.head.head if token.head.dep_ == "pcomp" or token.head.head.pos_ == "ADP" else token.head
        return token.head if token.dep_ == "ROOT" or token.head.pos_ in ("VERB", "AUX") else None
    return token.head if token.dep in ARGUMENTS else None


class _Parse:
    def __init__(self, doc: Doc) -> None:
        columns = doc.to_array([SENT_START, HEAD, POS, DEP, TAG, LEMMA, LOWER, IDX]).T
        columns[1] += np.arange(len(doc), dtype=np.uint64)
        opens, self.head, self.pos, self.dep, self.tag, self.lemma, self.lower, self.idx = columns.tolist()
        self.starts = [0, *(i for i in range(1, len(opens)) if opens[i] == 1)]
        self.strings = doc.vocab.strings

    def words(self, start: int, end: int) -> list[Word]:
        head, pos, dep, lemma, strings = self.head, self.pos, self.dep, self.lemma, self.strings
        words: list[Word] = []
        marks: dict[int, str] = {}
        verbs: dict[int, int] = {}
        for i in range(start, end):
            kind, relation = KINDS.get(pos[i]), dep[i]
            if kind is None:
                if relation == sym.prt and head[i] in verbs:
                    place = verbs.pop(head[i])
                    words[place] = Word(f"{words[place].text}_{strings[self.lower[i]]}", *words[place][1:])
                continue
            if relation in FUNCTION_DEPS or (kind is VERB and i + 1 < end and self._is_auxiliary(i)):
                continue
            if (lemma[i] in TIMES or (pos[i] == sym.NUM and self.lower[head[i]] != FOR)) and self._is_adverbial(i):
                continue
            mark, form = "", lemma[i]
            if relation in MODIFIER_DEPS:
                if kind is PRONOUN or (lemma[head[i]] in TIMES and self._is_adverbial(head[i])):
                    continue
                kind, form = MODIFIER, self.lower[i] if kind is VERB else form  # a shopping cart is no shop cart
            elif relation == sym.pobj:
                mark = marks[i] = self._mark(head[i])
            elif relation == DATIVE or (i > start + 1 and self.tag[i - 1] == TO and self._is_goal(i, end)):
                kind = NOUN if kind is VERB else kind
                mark = marks[i] = "to."
            elif relation == sym.conj and head[i] in marks and kind is not VERB:
                mark = marks[i] = marks[head[i]]
            if self.lower[i] in ANAPHORS:
                if self.tag[i] not in RELATIVE_TAGS:
                    words.append(Word(mark, PRONOUN, i, self.idx[i]))
            elif kind is not PRONOUN:
                text = strings[form].lower()
                if text not in FUNCTION_LEMMAS and (text.isalpha() or (text := plain(text))):
                    if kind is VERB:
                        verbs[i] = len(words)
                    words.append(Word(mark + text, kind, i, self.idx[i]))
        return words

    def is_fragment(self, start: int, end: int) -> bool:
        """A sentence is whole if a main clause has a subject and a finite verb, or is an imperative."""
        head, dep, tag = self.head, self.dep, self.tag
        for i in range(start, end):
            if dep[i] in SUBJECTS and dep[head[i]] in CLAUSES and self.pos[head[i]] in (sym.VERB, sym.AUX):
                verb = head[i]
                before = [j for j in range(max(start, min(i, verb) - 8, verb - 60), verb) if head[j] == verb]
                if not any(dep[j] == sym.mark or tag[j] == TO for j in before) and (
                    tag[verb] != GERUND or any(dep[j] == sym.aux for j in before)
                ):
                    return False
        first = next((i for i in range(start, end) if self._is_word(i) and self.lower[i] not in OPENERS), None)
        return first is not None and not self._is_imperative(first, end)

    def _is_imperative(self, first: int, end: int) -> bool:
        head, dep, tag = self.head, self.dep, self.tag
        root = next((i for i in range(first, end) if dep[i] == ROOT), first)
        if tag[root] in BASE or (self.pos[root] == sym.VERB and self.lower[root] == self.lemma[root]):
            return not any(head[i] == root and (tag[i] == TO or dep[i] == sym.mark) for i in range(first, root))
        # Taggers trained on news often take a sentence's opening imperative for a noun or a participle.
        if (
            self.pos[first] in (sym.NOUN, sym.PROPN, sym.ADJ)
            and first + 1 < end
            and self.lower[first + 1] in OBJECT_OPENERS
        ):
            return True
        return self.strings[self.lower[first]] in english_verbs()

    def _is_auxiliary(self, i: int) -> bool:
        if self.tag[i + 1] == TO:
            return self.lower[i] in BEFORE_INFINITIVE and self.tag[i] != PARTICIPLE
        return self.lower[i] in LET and self.lower[i + 1] in US

    def _is_goal(self, i: int, end: int) -> bool:
        """The last word of "add pasta to water", which is taken for an infinitive."""
        closes = i + 1 == end or self.pos[i + 1] == sym.PUNCT
        if self.pos[i] == sym.VERB and closes and (self.pos[i - 2] == sym.NOUN or self.lemma[i - 2] in MOVING):
            return self.strings[self.lower[i]] not in english_verbs()
        return self.pos[i] == sym.NOUN

    def _is_word(self, i: int) -> bool:
        return self.pos[i] != sym.PUNCT and self.strings[self.lower[i]][:1].isalnum()

    def _is_adverbial(self, noun: int) -> bool:
        relation = self.dep[noun]
        return relation == sym.npadvmod or (relation == sym.pobj and self.lower[self.head[noun]] in TIME_PREPOSITIONS)

    def _mark(self, preposition: int) -> str:
        if self.lower[preposition] == OF and preposition and self.pos[preposition - 1] == sym.ADP:
            preposition -= 1  # out of, off of
        text = self.strings[self.lower[preposition]]
        return f"{PREPOSITIONS.get(text, text)}." if text.isalpha() else ""
