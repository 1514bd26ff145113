"""What the benchmarks of `verb_predicate` share: its two methods, and the halves of the data."""

import zlib

import spacy
from spacy.language import Language
from spacy.tokens import Doc


def pipeline(method: str) -> Language:
    nlp = spacy.load("en_core_web_sm") if method == "parse" else spacy.blank("en")
    nlp.add_pipe("verb_predicate", config={"method": method})
    return nlp


def is_held_out(text: str) -> bool:
    """Rules and thresholds were chosen on the other half."""
    return zlib.crc32(text.encode()) % 2 == 1


def spaced(nlp: Language, words: list[str]) -> Doc:
    """For data that comes as words. A clitic rejoins its word, as it was typed."""
    spaces = [
        not after.lower().startswith(("n't", "n’t", "'s", "’s", "'m", "'re", "'ve", "'ll", "'d")) for after in words[1:]
    ]
    return Doc(nlp.vocab, words=words, spaces=[*spaces, False])
