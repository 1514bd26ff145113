import numpy as np
import pandas as pd

from training.predicates.contexts import FOR_AN_OBJECT, Sample


def test_each_usual_kind_of_object_is_read_however_small_the_sample():
    typed = pd.DataFrame(
        [("beat", "", "person", 100_000), ("beat", "", "food", 20), ("beat", "", "planet", 2)],
        columns=["verb", "preposition", "object_type", "seen"],
    )
    sample, random = Sample(typed, examples=0), np.random.default_rng(0)
    drawn = sum(sample.draw(np.array([1, 2]), random).astype(int) for _ in range(10))
    assert drawn.tolist() == [FOR_AN_OBJECT, 0]
