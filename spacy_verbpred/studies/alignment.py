"""Which words of a full form the speaker said, and which were omitted."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ..fragments.messages import GRAMMARS, sentences
from ..fragments.words import NOUN, PRONOUN, Word, split_mark, without_pronouns
from ..language.words import word_set

SAID, AS_PRONOUN, OMITTED = "word", "pronoun", "omitted"
INDEFINITES = word_set("something anything either etwas was irgendwas")
TYPO = 0.8  # how alike two spellings of one word are, at least


class Aligned(NamedTuple):
    words: list[Word]
    realised_as: dict[int, str]  # by token; a word that isn't here was said


def align(utterance: Doc, full: Doc, pools: Mapping[str, str]) -> list[Aligned]:
    """The message of each sentence of the full form, without what was neither said nor required by its grammar.

    Tokens are compared, not messages, because a fragment's parse can't be trusted.
    """
    found = [sentence.words for sentence in sentences(full)]
    said, spare = _match(utterance, full, pools)
    missing = [word for words in found for word in without_pronouns(words) if word.token not in said]
    realised_as = dict.fromkeys(_required(missing, full), OMITTED)
    spoken = {word.token: word for sentence in sentences(utterance) for word in sentence.words}
    for index, place in spare.items():
        word = spoken.get(index)
        if word is None and utterance[index].lower_ in INDEFINITES:
            word = Word("", PRONOUN, index, utterance[index].idx)
        if word is None or (meant := _meant(word, place, missing, realised_as)) is None:
            continue
        if word.kind == PRONOUN:
            conjuncts = [token.i for token in full[meant.token].conjuncts if token.i in realised_as]
            realised_as.update(dict.fromkeys([meant.token, *conjuncts], AS_PRONOUN))
        else:
            realised_as[meant.token] = SAID
    left_out = {word.token for word in missing} - realised_as.keys()
    return [Aligned([word for word in words if word.token not in left_out], realised_as) for words in found]


def _meant(spoken: Word, place: range, missing: list[Word], realised_as: dict[int, str]) -> Word | None:
    """A pronoun stands for the missing noun in its place. Any other word stands for one of its kind, and rewords it."""
    kind = NOUN if spoken.kind == PRONOUN else spoken.kind
    required = [word for word in missing if word.kind == kind and realised_as.get(word.token) == OMITTED]
    optional = [word for word in missing if word.kind == kind and word.token not in realised_as]
    options = [word for word in required + optional if word.token in place]
    if spoken.kind == PRONOUN:  # or the full form has moved the noun
        options += [word for word in required if split_mark(word.text)[0] == spoken.text]
    return options[0] if options else None


def _match(utterance: Doc, full: Doc, pools: Mapping[str, str]) -> tuple[set[int], dict[int, range]]:
    """The full form's tokens that were said. For each other token of the utterance, the tokens in its place."""
    said: set[int] = set()
    spare: dict[int, range] = {}
    matcher = SequenceMatcher(None, [token.norm for token in utterance], [token.norm for token in full], autojunk=False)
    for operation, start, end, full_start, full_end in matcher.get_opcodes():
        if operation == "equal":
            said.update(range(full_start, full_end))
        else:
            spare.update(dict.fromkeys(range(start, end), range(full_start, full_end)))
    # The full form may move a word, inflect it, correct it, or use a synonym.
    for index, place in list(spare.items()):
        token, own = utterance[index], forms(utterance[index], pools)
        unsaid = [other for other in full if other.i not in said]
        same = [other for other in unsaid if own & forms(other, pools)]
        same = same or [other for other in unsaid if other.i in place and _is_typo(token, other)]
        if same:
            said.add(same[0].i)
            del spare[index]
    return said, spare


def _is_typo(token: Token, other: Token) -> bool:
    return len(token) > 4 and SequenceMatcher(None, token.lower_, other.lower_).ratio() >= TYPO


def forms(token: Token, pools: Mapping[str, str]) -> set[str]:
    lemma = token.lemma_.lower()
    return {token.lower_, pools.get(lemma, lemma)}


def _required(missing: Sequence[Word], full: Doc) -> set[int]:
    """Verbs and their arguments, unless they stand inside a missing modifier, such as a relative clause."""
    governors = {word.token: GRAMMARS[full.lang_].governor(full[word.token]) for word in missing}
    optional = {token for token, governor in governors.items() if governor is None}
    return {
        token
        for token in governors.keys() - optional
        if not any(ancestor.i in optional for ancestor in full[token].ancestors)
    }
