"""Which utterances are replies, and to what."""

from collections.abc import Iterator

from spacy.symbols import PRON, SPACE

from ...language import words
from ...language.tree import each, ids
from ..lexicon import Lexicon
from ..model import COMPLETIONS, Completion
from . import questions, replies, terms
from .filling import filled
from .parallels import CONTINUING, options
from .questions import Clause
from .utterances import QUESTION_MARKS, QUOTES, STOPS, Utterance
from .wording import completion, exchanged, in_sentence

WONDER, BECAUSE = each("wonder because")
ASKING = ids(words.QUESTION_WORDS | words.AUXILIARIES | {"tell", "guess"})
# Words near the start or the end of a reply to a statement. They only spare other utterances the full rules.
OPENING_CUES = ids(replies.NO | replies.ADDING | replies.CORRECTING | CONTINUING) | ids("not mean about make")
LAST_CUES = ids(replies.NO) | ids("not too also well actually instead rather sorry")
CLOSING_CUES = LAST_CUES | ids(terms.TIMES) | ids("minutes hours days weeks months years")
HELPERS = ids(words.AUXILIARIES | {"not"})
RELATIVE = ids("relcl acl")
BEFORE_CLAUSE = ids(terms.SUBORDINATORS | {","})
SUBJECTS = ids("nsubj nsubjpass expl")
LONGEST = 60  # tokens in a question or a reply
LONGEST_CUED = 16  # and in a reply to a statement
STORY_END = 3  # utterances


def may_reply(one: Utterance) -> bool:
    """A quick test that most whole sentences fail, by a subject that no comma or word such as "because" precedes."""
    tree, start, end = one.tree, one.start, one.end
    if len(one) > LONGEST:
        return False
    subject = next((i for i in range(start, end) if tree.dep[i] in SUBJECTS and start <= tree.head[i] < end), None)
    if subject is None or tree.dep[tree.head[subject]] in RELATIVE:
        return True
    if one.last - start < 8 and (tree.norm[one.last] in HELPERS or tree.pos[subject] != PRON):
        return True  # "I did", or a phrase whose noun was taken for a verb
    return not BEFORE_CLAUSE.isdisjoint(tree.norm[start:subject]) or tree.norm[one.last] in LAST_CUES


def _may_ask(one: Utterance) -> bool:
    norms = one.norms
    opening = norms[:5] if STOPS.isdisjoint(norms) else norms[:1]
    has_sign = not QUESTION_MARKS.isdisjoint(norms) or WONDER in norms[:3] or not ASKING.isdisjoint(opening)
    return has_sign and len(norms) <= LONGEST


def _has_cue(one: Utterance) -> bool:
    norms = one.norms
    is_short = len(norms) <= LONGEST_CUED or BECAUSE in norms[:4]
    return is_short and not (OPENING_CUES.isdisjoint(norms[:5]) and CLOSING_CUES.isdisjoint(norms[-3:]))


def answers(
    said: list[Utterance], story: list[Utterance], lexicon: Lexicon, *, needs_cue: bool
) -> Iterator[tuple[int, list[Completion]]]:
    """Each reply's last token, and its completions.

    With `needs_cue`, only a reply with a word such as "and" or "no" continues a statement.
    """
    if len(said) + len(story) < 2:
        return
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
        if found and one.tree is said[0].tree:
            yield one.last, found
        if reply and not reply.terms:
            is_answered, agrees = is_answered or bool(found), reply.agrees
        elif found:
            is_answered, agrees = True, None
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
    is_same_text = before.tree is one.tree
    if is_same_text and before.norms[-1] in QUOTES and not one.is_quoted:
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
    """What was said, as the one who replies would put it. `is_own` says that it was probably the same speaker."""
    said = in_sentence(before.terms, lexicon) if len(before) <= LONGEST else []
    if not said:
        return None
    clause = questions.question(said, before.ending) or (None if "?" in before.ending else questions.statement(said))
    if clause is None:
        return None
    if before.speaker and one.speaker:
        is_other = before.speaker != one.speaker
    else:
        is_contradicted = reply.agrees is False and clause.terms[0].norm == "you"
        is_new_turn = one.speaker is not None or before.tree is not one.tree or one.norms[0] in QUOTES
        is_other = not is_own and (clause.is_question or is_new_turn or is_contradicted)
    return _as_the_other(clause) if is_other else clause


def _as_the_other(clause: Clause) -> Clause:
    whole = exchanged(clause.terms)
    lost = len(clause.terms) - len(whole)  # "you guys" becomes one word
    return clause._replace(terms=whole, gap=clause.gap and clause.gap - lost, noun=exchanged(clause.noun))
