import pytest

from provlsp.match.corpus import CorpusIndex
from provlsp.match.crosscheck import cross_check

LEAD = "After a long winter of surveys along the whole of the northern coast the engineers reported that "
ARABIC = "بعد شتاء طويل من المسح على امتداد الساحل الشمالي كله قال المهندسون إن الجسر "


@pytest.mark.parametrize(
    ("first", "second", "profile", "reason"),
    [
        (LEAD + "the pier is safe", LEAD + "the pier is not safe", "latin", "negation"),
        (LEAD + "the pier is safe", LEAD + "the pier is not by any means safe", "latin", "negation"),
        (LEAD + "it can hold them", LEAD + "it can’t hold them", "latin", "negation"),
        (LEAD + "it is safe to use", LEAD + "it is unsafe to use", "latin", "negation"),
        (LEAD + "it holds 40 cars", LEAD + "it holds 400 cars", "latin", "number"),
        (LEAD + "it holds forty cars", LEAD + "it holds fifty cars", "latin", "number"),
        (LEAD + "it moved 4 cm", LEAD + "it moved -4 cm", "latin-alnum", "number"),
        (LEAD + "it holds 40", LEAD + "it holds 400", "latin", "number"),
        (LEAD + "the pier is safe.", LEAD + "the pier is unsafe.", "latin", "negation"),
        (LEAD + "it holds 40.", LEAD + "it holds 50. Nothing else was said.", "latin-alnum", "number"),
        (ARABIC + "يتحمل الشاحنات", ARABIC + "لَا يتحمل الشاحنات", "arabic", "negation"),
        (ARABIC + "قديم ويتحمل الشاحنات", ARABIC + "قديم ولا يتحمل الشاحنات", "arabic", "negation"),
        (
            "经过整个冬天对北部海岸的勘测之后工程师们报告说码头安全",
            "经过整个冬天对北部海岸的勘测之后工程师们报告说码头不安全",
            "unicode",
            "negation",
        ),
    ],
)
def test_a_number_or_a_negation_that_differs_is_a_disagreement(first, second, profile, reason):
    for pair in ((first, second), (second, first)):
        outcome, comparison = cross_check(*pair, profile)
        assert (outcome, comparison.passed) == ("disagrees", False)
        assert reason in comparison.reason


def test_what_surrounds_the_shared_passage_does_not_count():
    outcome, comparison = cross_check(
        f"Item 4: {LEAD}all is well", f"No. 812. {LEAD}all is well. Not for resale.", "latin"
    )
    assert (outcome, comparison.differences) == ("agrees", ())


def test_other_differing_words_are_recorded_from_the_first_text_s_side():
    outcome, comparison = cross_check(
        LEAD + "the wooden pier cannot be used", LEAD + "the pier cannot be used", "latin"
    )
    assert outcome == "agrees"
    assert [(difference.op, difference.expected) for difference in comparison.differences] == [("delete", "wooden")]


def test_unrelated_and_short_texts():
    assert cross_check(LEAD, "Tickets are sold at the kiosk on the quay.", "latin").outcome == "disagrees"
    assert cross_check("the engineers", LEAD, "latin").outcome == "inconclusive"


def test_a_corpus_is_searched_by_content():
    index = CorpusIndex(
        [
            "Tickets are sold at the",
            "kiosk on the quay",
            f"“{LEAD.upper()}”",
            "",
            "a toll of 115 crowns for each car",
            LEAD,
        ],
        "latin",
    )
    assert index.find("surveys along the whole of") == [2, 5]
    assert index.find("are sold at the kiosk on the quay") == []
    assert index.find("15 crowns for each car") == []
    assert index.find("the quay") is None
    assert index.find("the quay", min_probe=5) == [1]
