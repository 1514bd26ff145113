import pytest
from spacy.tokens import Span
from spacy.training import Example


def test_scores(parser, pipe):
    predicted = pipe(parser("It cost a pretty penny, by and large. He kicked the bucket last year. We herd clouds."))
    gold = parser.make_doc(predicted.text)
    gold.spans["idioms"] = [Span(gold, 3, 5, "Figurative"), Span(gold, 6, 9, "literal"), Span(gold, 18, 20, "literal")]
    unannotated = Example(pipe(parser("We broke the ice.")), parser.make_doc("We broke the ice."))
    assert pipe.score([Example(predicted, gold), unannotated]) == pytest.approx(
        {
            "idioms_p": 2 / 3,
            "idioms_r": 2 / 3,
            "idioms_f": 2 / 3,
            "idioms_label_acc": 0.5,
            "idioms_label_macro_f": 1 / 3,
        }
    )
    assert set(pipe.score([unannotated]).values()) == {None}
