"""Which stretches of a text are replies, and to what.

Texts are cut at their own marks, since a parser often takes a question and its answer for one sentence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from spacy.symbols import PRON, SPACE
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
COMMA, COLON, WONDER, BECAUSE = each(", : wonder because")
MARKS, CLOSERS = STOPS | {COMMA}, STOPS | QUOTES
ASKING = ids(" ".join(words.QUESTION_WORDS | words.AUXILIARIES | {"tell", "guess"}))
CUES = ids(" ".join(replies.NO | replies.ADDING | replies.CORRECTING | CONTINUING) + " not mean about")
TIMES = ids(" ".join(terms.TIMES) + " minutes hours days weeks months years")
HELPERS = ids(" ".join(words.AUXILIARIES) + " not")
RELATIVE = ids("relcl acl")
BEFORE_CLAUSE = ids(" ".join(terms.SUBORDINATORS) + " ,")
SUBJECTS = ids("nsubj nsubjpass expl")
SAYING = ids("say ask reply answer cry whisper shout inquire demand add mutter murmur exclaim wonder tell call repeat")
LABEL = re.compile(
    r"""\s* (?:\[[\d:\ ]+\]\s*)?                               # a time stamp
    (?: ([\w.'’-]+ (?:\ [\w.'’-]+){0,2}) \ ?: (?=\s)          # Dr. Lee:
      | [\[<(]+ ([\w\ .]{1,25}) [\]>)]+ :?                    # <lee>
      | ([QA]) [.)] (?=\s)                                    # Q.
      | [-–—>]+ (?=\s) )""",
    re.VERBOSE,
)
LONGEST = 60  # tokens in a question or a reply
LONGEST_CUED = 16  # and in a reply to a statement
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
    found, start, line = [], 0, 0
    for place in [i for i in range(size - 1) if norm[i] in MARKS or pos[i] == SPACE]:
        if pos[place] == SPACE:
            closes = "\n" in tree.word(place) and _ends_turn(tree, line, place)
            line = tree.end[place] if "\n" in tree.word(place) else line
        else:
            closes = norm[place] != COMMA or norm[place + 1] in QUOTES
        if not closes or place <= start:
            continue
        end = place + 1
        while end < size and norm[end] in CLOSERS and tree.offset[end] == tree.end[end - 1] and pos[place] != SPACE:
            end += 1
        found.append(Utterance(doc, tree, start, end))
        start = end + (end < size and pos[end] == SPACE)
    found += [Utterance(doc, tree, start, size)] if start < size else []
    return [one for one in found if not _is_report(one)]


def _ends_turn(tree: Tree, line: int, place: int) -> bool:
    """Whether a line break does more than wrap the text. `line` is the offset at which its line began."""
    is_wrapped = tree.offset[place] - line > WRAPPED or tree.word(place - 1) in terms.DETERMINERS
    return not is_wrapped or COLON in tree.norm[place + 2 : place + 4] or tree.word(place).count("\n") > 1


def _is_report(one: Utterance) -> bool:
    tree, start = one.tree, one.start
    follows_quote = start > 0 and tree.norm[start - 1] in QUOTES and tree.norm[start] not in QUOTES
    return follows_quote and one.end - start < 12 and not SAYING.isdisjoint(tree.lemmas[start : one.end])


def may_reply(one: Utterance) -> bool:
    """A quick test that most whole sentences fail, by a subject that no comma or word such as "because" precedes."""
    tree, start, end = one.tree, one.start, one.end
    if end - start > LONGEST:
        return False
    subject = next((i for i in range(start, end) if tree.dep[i] in SUBJECTS and start <= tree.head[i] < end), None)
    if subject is None or tree.dep[tree.head[subject]] in RELATIVE:
        return True
    if one.last - start < 8 and (tree.norm[one.last] in HELPERS or tree.pos[subject] != PRON):
        return True  # "I did", or a phrase whose noun was taken for a verb
    return not BEFORE_CLAUSE.isdisjoint(tree.norm[start:subject]) or tree.norm[one.last] in CUES


def _may_ask(one: Utterance) -> bool:
    norm = one.tree.norm
    if one.end - one.start > LONGEST:
        return False
    return (
        "?" in one.ending
        or WONDER in norm[one.start : one.start + 3]
        or not ASKING.isdisjoint(norm[one.start : min(one.start + (1 if one.ending else 5), one.end)])
    )


def _has_cue(one: Utterance) -> bool:
    norm = one.tree.norm[one.start : one.end]
    is_short = len(norm) <= LONGEST_CUED or BECAUSE in norm[:4]
    return is_short and not (CUES.isdisjoint(norm[:5] + norm[-3:]) and TIMES.isdisjoint(norm[-3:]))


def answers(
    said: list[Utterance], story: list[Utterance], lexicon: Lexicon, *, needs_cue: bool
) -> Iterator[tuple[int, list[Completion]]]:
    """Each reply's last token, and its completions.

    With `needs_cue`, only a reply with a word such as "and" or "no" continues a statement.
    """
    earlier: list[Utterance] = []  # the last two that were no replies
    is_answered, agrees = False, None  # `agrees` is a lone yes or no just before: "No. The electrician."
    for one in [*story[-STORY_END:], *said]:
        is_open = not is_answered or agrees is not None
        reply, found = None, []
        if earlier and (_has_cue(one) or (is_open and _may_ask(earlier[-1]))) and may_reply(one):
            reply = replies.reply(one.terms)
        if reply and reply.terms and reply.agrees is None:
            reply = reply._replace(agrees=agrees)
        if reply and (is_open or reply.is_cued):
            found = _completions(earlier, one, reply, lexicon, needs_cue)
        if found and one.doc is said[0].doc:
            yield one.last, found
        if reply and (found or not reply.terms):
            is_answered, agrees = is_answered or bool(found), None if reply.terms else reply.agrees
        else:
            earlier, is_answered, agrees = [*earlier[-1:], one], False, None


def _completions(
    earlier: list[Utterance], one: Utterance, reply: replies.Reply, lexicon: Lexicon, needs_cue: bool
) -> list[Completion]:
    before = earlier[-1]
    clause = _clause(before, one, reply, lexicon)
    if clause is None and len(earlier) == 2 and "?" in before.ending:
        said = _clause(earlier[0], one, reply, lexicon, is_own=True)
        clause = said and questions.sluiced(before.terms, said)
    if clause is None or not _belongs(one, reply, before, clause, needs_cue):
        return []
    if clause.asks:
        sentence = filled(clause, reply, lexicon)
        found = [(sentence, 1.0)] if sentence else []
    else:
        found = options(clause, reply, lexicon)
    ending = "?" if "?" in one.ending else "."
    worded = [completion(sentence, chance, ending, lexicon) for sentence, chance in found[:COMPLETIONS]]
    # "May I have tea? And cake." and "Ann likes tea. What about Tom?" ask on, and we word no questions.
    asks_on = not clause.asks and (reply.proposes or (clause.is_question and reply.adds and reply.agrees is None))
    return [each._replace(text=None) for each in worded] if asks_on else worded


def _belongs(one: Utterance, reply: replies.Reply, before: Utterance, clause: Clause, needs_cue: bool) -> bool:
    """Whether the text shows the one to be a reply to the other, and no narration, heading or question of its own."""
    is_same_text = before.doc is one.doc
    if is_same_text and before.tree.norm[before.end - 1] in QUOTES and not one.is_quoted:
        return False
    goes_on = one.end < len(one.tree.pos) and one.tree.pos[one.end] != SPACE
    if goes_on and terms.spelling(one.terms).isdigit() and clause.asks not in ("how many", "how far", "when"):
        return False  # the number of a list's next item
    if "?" in one.ending:
        is_guess = clause.asks in ("who", "where", "when") and any(words.is_content(term.norm) for term in reply.terms)
        return reply.proposes or (is_guess and not reply.adds and not reply.goes_on)
    may_be_heading = is_same_text and not one.ending and one.speaker is None
    return clause.is_question or reply.is_cued or not (needs_cue or may_be_heading)


def _clause(
    before: Utterance, one: Utterance, reply: replies.Reply, lexicon: Lexicon, is_own: bool = False
) -> Clause | None:
    """What was said, as the one who replies would put it."""
    said = in_sentence(before.terms, lexicon) if before.end - before.start <= LONGEST else []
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
