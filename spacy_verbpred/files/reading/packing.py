"""The limit on how far a compressed file may expand."""

from ...errors import InputError

LARGEST_PACKED, TIGHTEST_PACKING = 100_000_000, 100  # bytes; text packs to a twentieth at best


def most_unpacked(packed: int) -> int:
    return max(LARGEST_PACKED, TIGHTEST_PACKING * packed)


def check_unpacked(source: str, packed: int, unpacked: int) -> None:
    if unpacked >= most_unpacked(packed):
        raise InputError(
            f"{source} unpacks to over {TIGHTEST_PACKING} times its size, which no collection of texts does. "
            "If it is sound, save it as plain .csv or .jsonl."
        )
