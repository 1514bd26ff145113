"""Which stretches of a text are replies, and to what.

Texts are cut at their own marks, since a parser often takes a question and its answer for one sentence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from spacy.symbols import PUNCT, SPACE
from spacy.tokens import Doc

from ...language import words
from ...language.tree import Tree, each, ids
from ..lexicon import Lexicon
from ..model import COMPLETIONS, Completion
from . import questions, replies, terms
from .filling import filled
from .parallels import CONTINUING, options
from .questions import Clause
from .wording import completion, exchanged, in_sentence

STOPS = ids(". ! ? ?? ??? ?! !? !! !!!")
QUOTES = ids("\" “ ” '' ``")
COMMA, COLON, WONDER = each(", : wonder")
ASKING = ids(" ".join(words.QUESTION_WORDS | words.AUXILIARIES | {"tell", "guess"}))
CUES = ids(" ".join(replies.NO | replies.ADDING | replies.CORRECTING | CONTINUING) + " not mean")
TIMES = ids(" ".join(terms.TIMES) + " minutes hours days weeks months years")
SUBJECTS = ids("nsubj nsubjpass expl")
SAYING = ids("say ask reply answer cry whisper shout inquire demand add mutter murmur exclaim wonder tell call repeat")
LABEL = re.compile(r"\s*(?:\[[\d: ]+\]\s*)?(?:([\w.'’-]+(?: [\w.'’-]+){0,2}) ?:(?=\s)|[\[<(]+([\w .]{1,25})[\]>)]+:?|([QA])[.)](?=\s)|[-–—>]+(?=\s))")  # fmt: skip
LONGEST = 60  # tokens in a question or a reply
WRAPPED = 55  # characters in a line that was broken only because it was full
STORY_END = 3  # utterances


@dataclass
class Utterance:
    doc: Doc
    tree: Tree
    start: int
    end: int

    @cached_property
    def _label(self) -> re.Match[str] | None:
        return LABEL.match(self.doc[self.start : min(self.end, self.start + 12)].text + " ")

    @property
    def speaker(self) -> str | None:
        return "".join(filter(None, self._label.groups())).lower() if self._label else None

    @cached_property
    def last(self) -> int:
        """The place of the last word."""
        tree = self.tree
        is_word = (
            i
            for i in reversed(range(self.start, self.end))
            if any(map(str.isalnum, tree.word(i))) or tree.word(i) == "%"
        )
        return next(is_word, self.start - 1)

    @property
    def ending(self) -> str:
        return "".join(self.tree.word(i) for i in range(self.last + 1, self.end) if self.tree.norm[i] in STOPS)

    @property
    def is_quoted(self) -> bool:
        return not QUOTES.isdisjoint(self.tree.norm[self.start : self.end])

    @cached_property
    def terms(self) -> terms.Terms:
        offset = self.tree.offset
        opening = offset[self.start] + (self._label.end() if self._label else 0)
        start = next((i for i in range(self.start, self.end) if offset[i] >= opening), self.end)
        found = terms.read(self.doc, start, max(start, self.last + 1))
        found = found[terms.find(found, lambda term: term.pos != "PUNCT" or term.text.isalnum()) :]
        return [term._replace(opens=True) for term in found[:1]] + found[1:]


def utterances(doc: Doc, tree: Tree) -> list[Utterance]:
    """The text in sentences and lines, without the words that say who speaks: "she asked"."""
    norm, pos, size = tree.norm, tree.pos, len(tree.norm)
    found, start = [], 0
    for place in [i for i in range(size - 1) if pos[i] == PUNCT or pos[i] == SPACE or norm[i] in STOPS]:
        if place < start or not _closes(tree, start, place):
            continue
        end = place + 1
        while end < size and tree.offset[end] == tree.end[end - 1] and (norm[end] in STOPS or norm[end] in QUOTES):
            end += 1 if pos[end - 1] != SPACE else size
        end = place + 1 if end > size else end
        found.append(Utterance(doc, tree, start, end))
        start = end + (end < size and pos[end] == SPACE)
    found += [Utterance(doc, tree, start, size)] if start < size else []
    return [one for one in found if not _is_report(one)]


def _closes(tree: Tree, start: int, place: int) -> bool:
    norm = tree.norm
    if tree.pos[place] != SPACE:
        return norm[place] in STOPS or (norm[place] == COMMA and norm[place + 1] in QUOTES)
    if "\n" not in tree.word(place) or place == start:
        return False
    opens_label = COLON in norm[place + 2 : place + 4]
    is_wrapped = tree.offset[place] - tree.offset[start] > WRAPPED or tree.word(place - 1) in terms.DETERMINERS
    return opens_label or tree.word(place).count("\n") > 1 or not is_wrapped


def _is_report(one: Utterance) -> bool:
    tree, start = one.tree, one.start
    follows_quote = start > 0 and tree.norm[start - 1] in QUOTES and tree.norm[start] not in QUOTES
    return follows_quote and one.end - start < 12 and not SAYING.isdisjoint(tree.lemmas[start : one.end])


def may_reply(one: Utterance) -> bool:
    """A quick test that most whole sentences fail: no subject stands before a verb of the same utterance."""
    tree, start, end = one.tree, one.start, one.end
    if end - start > LONGEST:
        return False
    subject = next((i for i in range(start, end) if tree.dep[i] in SUBJECTS and start <= tree.head[i] < end), None)
    if subject is None or end - start <= 7:
        return True
    openers = range(start, subject)
    return any(tree.norm[i] == COMMA or tree.word(i) in terms.SUBORDINATORS or tree.pos[i] in NOUNS for i in openers)


NOUNS = ids("NOUN PROPN")


def _may_ask(one: Utterance) -> bool:
    norm = one.tree.norm
    if one.end - one.start > LONGEST:
        return False
    return (
        "?" in one.ending
        or WONDER in norm[one.start : one.start + 3]
        or not ASKING.isdisjoint(norm[one.start : min(one.start + (1 if one.ending else 5), one.end)])
    )


def _is_cued(one: Utterance) -> bool:
    norm = one.tree.norm[one.start : one.end]
    return not CUES.isdisjoint(norm[:5] + norm[-3:]) or not TIMES.isdisjoint(norm[-3:])


def answers(
    said: list[Utterance], story: list[Utterance], lexicon: Lexicon, *, needs_cue: bool
) -> Iterator[tuple[int, list[Completion]]]:
    """Each reply's last token, and its completions. With `needs_cue`, only a reply with "and" or "no" continues a
    statement."""
    earlier: list[Utterance] = []  # the last two utterances that were no replies
    is_answered, carried = False, replies.Reply([])
    for one in [*story[-STORY_END:], *said]:
        before = earlier[-1] if earlier else None
        is_likely = (
            before
            and may_reply(one)
            and (_is_cued(one) or ((not is_answered or carried.agrees is not None) and _may_ask(before)))
        )
        reply = replies.reply(one.terms) if is_likely and one.terms else None
        found: list[Completion] = []
        if before and reply and before.end - before.start <= LONGEST:
            reply = reply._replace(agrees=carried.agrees if reply.agrees is None and reply.terms else reply.agrees)
            is_cued = reply.adds or reply.corrects or reply.agrees is False or reply.denies
            if is_cued or not is_answered or (carried.agrees and not carried.terms):
                found = _completions(earlier, one, reply, lexicon, needs_cue and not is_cued)
        if found and one.doc is said[0].doc:
            yield one.last, found
        if found or (reply and not reply.terms):
            is_answered, carried = is_answered or bool(found), reply if reply and not reply.terms else replies.Reply([])
        elif one.last >= one.start:
            earlier, is_answered, carried = [*earlier[-1:], one], False, replies.Reply([])


def _completions(
    earlier: list[Utterance], one: Utterance, reply: replies.Reply, lexicon: Lexicon, needs_question: bool
) -> list[Completion]:
    before = earlier[-1]
    clause = _clause(before, one, reply, lexicon)
    if clause is None and len(earlier) == 2 and len(before.terms) < 4 and "?" in before.ending:
        said = _clause(earlier[0], one, reply, lexicon, is_own=True)
        clause = said and questions.sluiced(before.terms, said)
    is_narration = before.is_quoted and before.tree.norm[before.end - 1] in QUOTES and not one.is_quoted
    if clause is None or (is_narration and before.doc is one.doc) or (needs_question and not clause.is_question):
        return []
    is_guess = clause.asks in ("who", "where", "when") and any(words.is_content(term.norm) for term in reply.terms)
    if "?" in one.ending and (reply.adds or reply.goes_on or not (is_guess or (clause.asks and reply.proposes))):
        return []
    if not clause.is_question and not one.ending and one.speaker is None and before.doc is one.doc:
        if not (reply.adds or reply.corrects or reply.agrees is False):
            return []
    if clause.asks:
        sentence = filled(clause, reply, lexicon)
        found = [(sentence, 1.0)] if sentence else []
    else:
        found = options(clause, reply, lexicon)
    ending = "?" if "?" in one.ending else "."
    worded = [completion(sentence, chance, ending, lexicon) for sentence, chance in found[:COMPLETIONS]]
    asks_on = (
        clause.is_question and not clause.asks and reply.adds and reply.agrees is None
    )  # "May I have tea? And cake."
    return [each._replace(text=None) for each in worded] if asks_on else worded


def _clause(
    before: Utterance, one: Utterance, reply: replies.Reply, lexicon: Lexicon, is_own: bool = False
) -> Clause | None:
    """What was said, as the one who replies would put it."""
    said = in_sentence(before.terms, lexicon)
    if not said:
        return None
    clause = questions.question(said, before.ending) or (None if "?" in before.ending else questions.statement(said))
    if clause is None:
        return None
    if before.speaker and one.speaker:
        is_other = before.speaker != one.speaker
    elif is_own:
        is_other = False
    else:
        is_contradicted = reply.agrees is False and clause.terms[0].norm == "you"
        is_new_turn = one.speaker is not None or before.doc is not one.doc or one.tree.norm[one.start] in QUOTES
        is_other = clause.is_question or is_new_turn or is_contradicted
    if not is_other:
        return clause
    after_gap = clause.terms[clause.gap :]
    whole = exchanged(clause.terms)
    return replace(clause, terms=whole, gap=clause.gap and len(whole) - len(after_gap), noun=exchanged(clause.noun))
