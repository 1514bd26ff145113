"""Plain text, with a row for each line, paragraph or file."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, pairwise

from ...errors import InputError
from .header import HEAD
from .reading import Reading
from .row import Row

WRAPPING = range(40, 121)  # the widths at which prose is wrapped


def text_rows(lines: Iterator[str], source: str, reading: Reading) -> Iterator[Row]:
    head = list(islice(lines, 3 * HEAD))
    if reading.split is None and _is_wrapped([line.rstrip() for line in head]):
        raise InputError(
            f"{source} seems to have sentences that run on from line to line. "
            "Say what one text is, with --split paragraph, --split file or --split line."
        )
    split, lines = reading.split or "line", chain(head, lines)
    reading.note(f"one for each {split}")
    if split == "file":
        yield Row({"text": "".join(lines).strip("\n")}, source, 1)
        return
    for filled, run in groupby(enumerate(lines, 1), key=lambda numbered: bool(numbered[1].strip())):
        if filled and split == "line":
            yield from (Row({"text": line.rstrip()}, source, number) for number, line in run)
        elif filled:
            numbers, paragraph = zip(*run, strict=True)
            yield Row({"text": " ".join(line.strip() for line in paragraph)}, source, numbers[0])


def _is_wrapped(lines: Sequence[str]) -> bool:
    """Whether most lines stop in mid-sentence, at the margin, in a text that does mark the ends of its sentences."""
    pairs = [(line, following.split()[0]) for line, following in pairwise(lines) if line and following]
    if not pairs or not any(line.endswith((".", "?", "!", '"', "”")) for line in lines):
        return False
    margin = sorted(len(line) for line, _ in pairs)[len(pairs) * 9 // 10]
    cut = [word for line, word in pairs if len(line) + len(word) >= 0.9 * margin and line[-1] not in ".?!"]
    goes_on_in_lower_case = sum(map(str.islower, cut)) > max(1, len(cut) / 2)
    return margin in WRAPPING and len(cut) >= len(pairs) / 2 and goes_on_in_lower_case
