"""English sentences as messages."""

from spacy import symbols as sym
from spacy.attrs import SENT_START
from spacy.tokens import Doc, Span, Token

from ..language import words as classes
from ..language.tree import Tree, each, ids
from .lexicon import Lexicon
from .words import MODIFIER, NOUN, PRONOUN, VERB, Sentence, Word, plain

ROOT, DATIVE, OF, FOR, LET = each("ROOT dative of for let")
TO, GERUND, PARTICIPLE = each("TO VBG VBN")
KINDS = {sym.VERB: VERB, sym.NOUN: NOUN, sym.PROPN: NOUN, sym.NUM: NOUN, sym.ADJ: MODIFIER, sym.PRON: PRONOUN}
FUNCTION_DEPS = ids("aux auxpass advmod det predet expl nummod quantmod prep mark intj case cc")
MODIFIER_DEPS = ids("amod compound nmod poss")
FUNCTION_LEMMAS = classes.word_set("be other many much more most few less least several such same own please")
BEFORE_INFINITIVE = ids("going gon have has had got used")  # auxiliaries in all but their tag
MOVING = ids("go walk drive return get")
US = ids("'s ’s us")
ANAPHORS = ids("it them they he him she her this that these those one ones")
RELATIVE_TAGS = ids("WDT WP PRP$")
TIMES = ids(classes.TIME_NOUNS) | ids(map(str.title, classes.WEEKDAYS | classes.MONTHS))
TIMES |= ids("bit lot way example instance")  # adverbial in the same places
TIME_PREPOSITIONS = ids("in on at for after before during until till since within by over")
PREPOSITIONS = {"into": "in", "inside": "in", "onto": "on", "upon": "on", "towards": "toward", "till": "until"}
SUBJECTS = ids("nsubj nsubjpass csubj csubjpass expl")
ARGUMENTS = ids("ROOT nsubj nsubjpass csubj dobj dative attr acomp oprd xcomp ccomp")
CLAUSES = ids("ROOT conj ccomp parataxis")
PARTICLES = ids("up down off on in out over away back around through")
BASE = ids("VB VBP")
OBJECT_OPENERS, OPENERS = ids("the a an your my some it them"), ids("please then now just next first and")


def sentences(doc: Doc, lexicon: Lexicon, tree: Tree | None = None) -> list[Sentence]:
    """`tree` is the Doc's, for a caller that has it already."""
    tree = tree or Tree.of(doc)
    grammar, opens = Grammar(tree, lexicon), doc.to_array(SENT_START).tolist()
    starts = [0, *(i for i in range(1, len(opens)) if opens[i] == 1)]
    return [
        Sentence(tree.offset[start], grammar.words(start, end), grammar.is_fragment(start, end))
        for start, end in zip(starts, [*starts[1:], len(doc)], strict=True)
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


class Grammar:
    """The rules, for the words from `start` to `end` of one Tree."""

    def __init__(self, tree: Tree, lexicon: Lexicon) -> None:
        self.tree, self.verbs = tree, lexicon.english_verbs

    def words(self, start: int, end: int) -> list[Word]:
        tree = self.tree
        head, pos, dep, lemma, norm, strings = tree.head, tree.pos, tree.dep, tree.lemmas, tree.norm, tree.strings
        words: list[Word] = []
        marks: dict[int, str] = {}  # by token, for its conjuncts
        verbs: dict[int, int] = {}  # each verb's place in `words`, for its particle
        for i in range(start, end):
            kind, relation = KINDS.get(pos[i]), dep[i]
            if kind is None:
                if relation == sym.prt and head[i] in verbs:
                    place = verbs.pop(head[i])
                    words[place] = words[place]._replace(text=f"{words[place].text}_{strings[norm[i]]}")
                continue
            if relation in FUNCTION_DEPS or (kind is VERB and i + 1 < end and self._is_auxiliary(i)):
                continue
            if (lemma[i] in TIMES or (pos[i] == sym.NUM and norm[head[i]] != FOR)) and self._is_adverbial(i):
                continue
            mark, form = "", lemma[i]
            if relation in MODIFIER_DEPS:
                if kind is PRONOUN or (lemma[head[i]] in TIMES and self._is_adverbial(head[i])):
                    continue
                kind, form = MODIFIER, norm[i] if kind is VERB else form  # a shopping cart is no shop cart
            elif relation == sym.pobj:
                mark = marks[i] = self._mark(head[i])
            elif relation == DATIVE or (i > start + 1 and tree.tag[i - 1] == TO and self._is_goal(i, end)):
                kind = NOUN if kind is VERB else kind
                mark = marks[i] = "to."
            elif relation == sym.conj and head[i] in marks and kind is not VERB:
                mark = marks[i] = marks[head[i]]
            if norm[i] in ANAPHORS:
                if tree.tag[i] not in RELATIVE_TAGS:
                    words.append(Word(mark, PRONOUN, i, tree.offset[i]))
            elif kind is not PRONOUN:
                text = strings[form].lower()
                if text not in FUNCTION_LEMMAS and (text.isalpha() or (text := plain(text))):
                    if kind is VERB:
                        verbs[i] = len(words)
                    words.append(Word(mark + text, kind, i, tree.offset[i]))
        return words

    def is_fragment(self, start: int, end: int) -> bool:
        """A sentence is whole if a main clause has a subject and a finite verb, or is an imperative."""
        tree = self.tree
        for i in range(start, end):
            if tree.dep[i] in SUBJECTS and self._has_main_verb(i, start):
                return False
        first = next((i for i in range(start, end) if self._is_word(i) and tree.norm[i] not in OPENERS), None)
        return first is not None and not self._is_imperative(first, end)

    def _has_main_verb(self, subject: int, start: int) -> bool:
        tree = self.tree
        head, dep, tag, verb = tree.head, tree.dep, tree.tag, tree.head[subject]
        if dep[verb] not in CLAUSES or tree.pos[verb] not in (sym.VERB, sym.AUX):
            return False
        earliest = max(start, min(subject, verb) - 8, verb - 60)  # so that a long sentence takes no longer
        before = [i for i in range(earliest, verb) if head[i] == verb]
        if any(dep[i] == sym.mark or tag[i] == TO for i in before):
            return False
        return tag[verb] != GERUND or any(dep[i] == sym.aux for i in before)

    def _is_imperative(self, first: int, end: int) -> bool:
        tree = self.tree
        head, dep, tag = tree.head, tree.dep, tree.tag
        root = next((i for i in range(first, end) if dep[i] == ROOT), first)
        if tag[root] in BASE or (tree.pos[root] == sym.VERB and tree.norm[root] == tree.lemmas[root]):
            return not any(head[i] == root and (tag[i] == TO or dep[i] == sym.mark) for i in range(first, root))
        # Taggers trained on news often take a sentence's opening imperative for a noun or a participle.
        has_object = first + 1 < end and tree.norm[first + 1] in OBJECT_OPENERS
        return (has_object and tree.pos[first] in (sym.NOUN, sym.PROPN, sym.ADJ)) or tree.word(first) in self.verbs

    def _is_auxiliary(self, i: int) -> bool:
        tree = self.tree
        if tree.tag[i + 1] == TO:
            return tree.norm[i] in BEFORE_INFINITIVE and tree.tag[i] != PARTICIPLE
        return tree.norm[i] == LET and tree.norm[i + 1] in US and tree.end[i] == tree.offset[i + 1]

    def _is_goal(self, i: int, end: int) -> bool:
        """The last word of "add pasta to water", which is taken for an infinitive."""
        tree = self.tree
        closes = i + 1 == end or tree.pos[i + 1] == sym.PUNCT
        if tree.pos[i] == sym.VERB and closes and (tree.pos[i - 2] == sym.NOUN or tree.lemmas[i - 2] in MOVING):
            return tree.word(i) not in self.verbs
        return tree.pos[i] == sym.NOUN

    def _is_word(self, i: int) -> bool:
        return self.tree.pos[i] != sym.PUNCT and self.tree.word(i)[:1].isalnum()

    def _is_adverbial(self, noun: int) -> bool:
        tree = self.tree
        relation = tree.dep[noun]
        return relation == sym.npadvmod or (relation == sym.pobj and tree.norm[tree.head[noun]] in TIME_PREPOSITIONS)

    def _mark(self, preposition: int) -> str:
        tree = self.tree
        if tree.norm[preposition] == OF and preposition and tree.pos[preposition - 1] == sym.ADP:
            preposition -= 1  # out of, off of
        text = tree.word(preposition)
        return f"{PREPOSITIONS.get(text, text)}." if text.isalpha() else ""
