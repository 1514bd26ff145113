"""The idioms that training must not see: MAGPIE's dev and test idioms, and a few to calibrate on."""

import zlib
from pathlib import Path

from spacy_verbpred.idioms.lexicon import entries
from spacy_verbpred.idioms.matcher import Matcher
from spacy_verbpred.idioms.use import Use
from training.idioms import labelled

FORMS = "idioms/magpie_idioms.txt"


def is_calibration(idiom: str) -> bool:
    """One idiom in sixteen is kept from the encoder, so that its weight can be set on idioms that are new to it."""
    return zlib.crc32(idiom.encode()) % 16 == 0


class HeldOut:
    def __init__(self, data: Path) -> None:
        studied = {
            row.idiom for row in labelled.read(data / labelled.SENTENCES, "train") if not is_calibration(row.idiom)
        }
        self._matcher = Matcher()
        self._matcher.add(entry for entry in entries(data / FORMS) if entry.idiom not in studied)

    def __contains__(self, use: Use) -> bool:
        """By shared words, since the lexicon has rewordings and longer forms of these idioms."""
        words, match = use
        others = self._matcher.candidates(words, match.start, match.end)
        return any(not set(other.positions).isdisjoint(match.positions) for other in others)
