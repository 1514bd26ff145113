"""How often the general model's first completion has the true verb, on documents that it was not built from."""

from pathlib import Path

from spacy_verbpred.fragments.general import LEAST_SHARE, GeneralModel
from spacy_verbpred.fragments.messages import sentences
from spacy_verbpred.fragments.words import Word
from training.fragments.corpus_messages import governed
from training.fragments.held_out import is_held_out
from training.parsed import read_shard, shards
from training.steps import run


def cases(shard: Path) -> list[tuple[Word, str]]:
    """Each noun that a verb governs, with that verb."""
    docs = filter(is_held_out, read_shard(shard))
    return [case for doc in docs for sentence in sentences(doc) for case in governed(doc, sentence.words)]


def main(parsed: Path, every: int = 8, dev: bool = False) -> None:
    """Reads one in `every` shards. The least share was chosen on others, which --dev reads."""
    model = GeneralModel.load()
    nouns = [case for shard in shards(parsed)[dev::every] for case in cases(shard)]
    for least in sorted({0, LEAST_SHARE, *((0.4, 0.5, 0.7, 0.8) if dev else ())}):
        offered = [(model.add_verb([noun], least), verb) for noun, verb in nouns]
        right = [found[0].omitted == (verb,) for found, verb in offered if found]
        share = sum(right) / len(right)
        print(f"Least share {least}: offered for {len(right):,} of {len(nouns):,} nouns, right for {share:.1%}")


if __name__ == "__main__":
    run(main)
