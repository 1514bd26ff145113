"""The user's Doc with a token for each word, and the copy of it that the pipeline reads."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from spacy.attrs import IDX, SPACY
from spacy.tokens import Doc

from .marks import Places, groups_of, marks_of

ORIGIN = "social_text_origin"
PRESETS = ["TAG", "POS", "MORPH", "LEMMA"]  # spaCy's components keep these where a Doc has them already
SPLITS_IN_PLACE = 200  # each costs spaCy a pass over the whole Doc
STARTS, CONTINUES = 1, -1


def split(doc: Doc, splits: Mapping[str, list[list[str]]]) -> tuple[Doc, dict[int, str]]:
    """The Doc with a token for each word of "wanna", and those words by their offsets."""
    words: dict[int, str] = {}
    cuts: dict[int, list[str]] = {}
    for token in doc:
        start = 0
        for piece, word in splits.get(token.lower_, ()):
            words[token.idx + start] = word
            cuts.setdefault(token.i, []).append(token.text[start : start + len(piece)])
            start += len(piece)
    return _cut(doc, cuts) if cuts else doc, words


def _cut(doc: Doc, cuts: dict[int, list[str]]) -> Doc:
    """Splitting resets sentence starts and leaves span groups on the wrong tokens, so both are set again."""
    sizes = [len(cuts[i]) if i in cuts else 1 for i in range(len(doc))]
    edges = np.cumsum([0, *sizes]).tolist()
    starts = np.full(edges[-1], CONTINUES)
    starts[edges[:-1]] = sentence_starts(doc)
    has_starts, entities, groups = doc.has_annotation("SENT_START"), marks_of(doc.ents), groups_of(doc)
    if len(cuts) > SPLITS_IN_PLACE:
        doc = _made_anew(doc, cuts, np.repeat(np.arange(len(doc)), sizes))
    else:
        with doc.retokenize() as retokenizer:
            for i, texts in cuts.items():
                retokenizer.split(doc[i], texts, heads=[(doc[i], 0)] * len(texts))
    set_sentence_starts(doc, starts if has_starts and len(sizes) > 1 else np.zeros_like(starts))
    places = Places(edges, edges)
    doc.set_ents(places.spans(doc, entities), default="unmodified")
    places.add_groups(doc, groups)
    return doc


def _made_anew(doc: Doc, cuts: dict[int, list[str]], sources: np.ndarray) -> Doc:
    words, spaces = [], []
    for token in doc:
        pieces = cuts.get(token.i, [token.text])
        words += pieces
        spaces += [False] * (len(pieces) - 1) + [bool(token.whitespace_)]
    new = Doc(doc.vocab, words=words, spaces=spaces, user_data=doc.user_data)
    new._context = doc._context
    _carry_tokens(doc, new, sources)
    carry_whole(doc, new)
    return new


def normalised(doc: Doc, words: Sequence[str | None], pieces: Mapping[int, str]) -> Doc:
    """A Doc of the words that aren't None, with what the user had set. It carries the user's Doc along."""
    offsets, spaced = doc.to_array([IDX, SPACY]).T.tolist()
    words = list(map(pieces.get, offsets, words))
    kept = [i for i, word in enumerate(words) if word is not None]
    # Words that were parted by a token that is left out, or that were one token, get a space between them.
    spaces = [bool(spaced[i]) or after > i + 1 or offsets[after] in pieces for i, after in pairwise(kept)]
    copy = Doc(doc.vocab, words=list(filter(None, words)), spaces=[*spaces, False][: len(kept)])
    copy.user_data.update({key: value for key, value in doc.user_data.items() if not is_placed(key)})
    copy.user_data[ORIGIN] = doc, kept
    carry_whole(doc, copy)
    if not kept:
        return copy
    _carry_tokens(doc, copy, np.array(kept))
    if doc.has_annotation("SENT_START"):
        starts = sentence_starts(doc)
        sentences = np.cumsum(starts == STARTS)[kept]
        set_sentence_starts(copy, np.where(np.diff(sentences, prepend=-1) > 0, STARTS, starts[kept]))
    if doc.has_annotation("ENT_IOB"):
        edges = np.searchsorted(kept, np.arange(len(doc) + 1)).tolist()
        copy.set_ents(Places(edges, edges).spans(copy, marks_of(doc.ents)), default="unmodified")
    return copy


def _carry_tokens(source: Doc, target: Doc, sources: np.ndarray) -> None:
    if present := [name for name in PRESETS if source.has_annotation(name)]:
        target.from_array([*present], source.to_array([*present])[sources])
    if len(source.tensor) == len(source):
        target.tensor = source.tensor[sources]


def carry_whole(source: Doc, target: Doc) -> None:
    """What belongs to a Doc as a whole."""
    for name in ("cats", "user_hooks", "user_span_hooks", "user_token_hooks"):
        getattr(target, name).update(getattr(source, name))


def is_placed(key: object) -> bool:
    """Whether a key of `user_data` is that of a Token's or a Span's attribute."""
    return type(key) is tuple and len(key) == 4 and key[0] == "._." and key[2] is not None


def sentence_starts(doc: Doc) -> np.ndarray:
    return doc.to_array("SENT_START").astype(np.int64)


def set_sentence_starts(doc: Doc, starts: np.ndarray) -> None:
    starts[0] = STARTS
    doc.from_array(["SENT_START"], starts.astype(np.uint64))  # type: ignore[arg-type]
