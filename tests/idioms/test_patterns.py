from spacy_verbpred.idioms.model import IdiomModel
from spacy_verbpred.idioms.patterns import any_form, compile_pattern, needed_words


def test_the_quick_check_asks_for_nothing_that_a_pattern_can_do_without():
    entries = IdiomModel.load().matcher().entries
    for wording in (wording for entry in entries for wording in (entry.idiom, *entry.variants)):
        fixed = compile_pattern(wording).words
        for needed in needed_words(wording):
            assert any(word.text == needed and word.forms <= any_form(needed) for word in fixed), wording
