import pytest


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("Nobody saw the thief.", {"see"}),
        ("No dog barked.", {"bark"}),
        ("No one came.", {"come"}),
        ("I saw no dogs.", {"see"}),
        ("I no longer smoke.", {"smoke"}),
        ("I dont like it.", {"like"}),
        ("She neither sang nor danced.", {"sing", "dance"}),
        ("He didn't eat or drink.", {"eat", "drink"}),
        ("He didn't eat but drank.", {"eat"}),
        ("He left without paying.", {"pay"}),
        ("He didn't say she left.", {"say"}),
        ("He not only sang but danced.", set()),
        ("No, I saw the dogs.", set()),
        ("I wonder whether it works or not.", set()),
        ("You need not leave.", {"leave"}),
        ("Sales rose faster than expected, and more than doubled.", set()),
        ("We CAN'T stop it.", {"stop"}),
        ("She ISN'T happy.", {"be"}),
        ("They WON'T be paid.", {"pay"}),
        ("He doesn`t own a car.", {"own"}),
        ("He hasn&#x27;t paid the rent.", {"pay"}),
        ("We aren't gonna sell it.", {"sell"}),
        ("At no time did he pay the rent.", {"pay"}),
        ("Not a single student passed.", {"pass"}),
        ("He walked instead of driving.", {"drive"}),
        ("Nobody who saw the fire has survived.", {"survive"}),
        ("No stolen car was found.", {"find"}),
        ("Don't touch the glass, and keep your dog outside.", {"touch"}),
    ],
)
def test_negation(either_nlp, text, negated):
    assert {p.lemma for p in either_nlp(text)._.predicates if p.negated} == negated


@pytest.mark.parametrize(
    ("text", "denied", "affirmed"),
    [
        ("He is not a doctor but a nurse.", {"doctor"}, {"nurse"}),
        ("He bought not apples but pears.", {"apples"}, {"pears"}),
        ("She has no money and a big debt.", {"money"}, {"debt"}),
        ("We saw no lions, tigers or bears.", {"lions", "tigers", "bears"}, set()),
        ("She sells not only bread but milk.", set(), {"bread", "milk"}),
        ("He left the house with no money.", {"money"}, {"house"}),
    ],
)
def test_negation_of_one_object_among_several(either_nlp, text, denied, affirmed):
    found = {(p.object.text, p.negated) for p in either_nlp(text)._.predicates}
    assert found == {(word, True) for word in denied} | {(word, False) for word in affirmed}
