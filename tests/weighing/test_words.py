import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.support.folding import folded
from provlsp.support.judgement import Judgement, with_judgement
from provlsp.support.source_text import LONGEST, SourceText
from provlsp.support.weighing import weigh

PAGE = """Orchard news

The cooperative planted a new orchard of quince trees beside the river in 2021. Its manager, Inés Okafor, said that the
first harvest was sold to a local bakery.

Frost did not damage the young trees. The shop is open on Saturdays, and there is a car park behind the barn for those
who come from the town or from the other farms of the valley."""
GERMAN = "Die Genossenschaft hat im Jahr 2021 am Fluss einen neuen Obstgarten mit Quitten angelegt, und die erste Ernte wurde an eine Bäckerei verkauft."
CHINESE = "合作社在河边种植了一片新的果园。经理说第一批果实卖给了当地的面包店。商店每逢星期六营业。"
INVENTED = "The council closed the swimming pool after a dispute with its insurers."


def weighed(statement, text=PAGE, **options):
    return weigh(statement, [SourceText(text, **options)])


def marked(passage):
    return [piece for piece, is_marked in passage.pieces() if is_marked]


def test_a_backed_statement_has_its_passages_with_the_words_marked():
    support = weighed("Ines Okafor manages a cooperative that plants quinces.")
    assert (support.verdict, support.missing, support.method) == ("likely", (), "words")
    assert sorted(map(marked, support.passages[:2])) == [["cooperative planted", "quince"], ["manager", "Inés Okafor"]]
    assert all(PAGE[each.start : each.end].replace("\n", " ") == each.text for each in support.passages)
    assert support.estimate.startswith("Estimate")


def test_an_invented_statement_is_unlikely():
    support = weighed(INVENTED)
    assert support.verdict == "unlikely"
    assert "swimming pool" in support.missing


def test_a_missing_name_is_listed_first_and_is_never_likely():
    support = weighed("The cooperative proudly planted a new orchard of quince trees beside the river Wye in 2021.")
    assert (support.verdict, support.missing) == ("unsure", ("Wye", "proudly"))


def test_sources_back_a_statement_together():
    statement = "The cooperative planted quince trees, and the council closed the swimming pool."
    together = weigh(statement, [SourceText(PAGE), SourceText(INVENTED)])
    assert together.verdict == "likely" != weighed(statement).verdict
    assert {each.source for each in together.passages[:2]} == {0, 1}


def test_what_is_known_about_a_source_counts_but_is_no_passage():
    support = weighed("In 2023, Lindqvist saw that frost did not damage the young trees.", about="Lindqvist, Ada 2023")
    assert (support.figures, support.missing) == ((), ("saw",))
    assert not any("Lindqvist" in each.text for each in support.passages)


@pytest.mark.parametrize(
    "statement",
    [
        "The cooperative never planted a new orchard of quince trees.",
        "The first harvest wasn't sold to a local bakery.",
        "Frost damaged the young trees.",
    ],
)
def test_a_negation_on_one_side_is_never_likely(statement):
    support = weighed(statement)
    assert support.score < 0.5
    assert support.reason
    assert with_judgement(support, Judgement("m", 0.999, 0)).score < 0.5
    assert with_judgement(support, Judgement("m", 0.01, 0.9)).verdict == "unlikely"


def test_a_negation_on_both_sides_agrees():
    assert weighed("The young trees were not damaged by frost.").verdict == "likely"
    assert not weighed("The young trees were not harmed by frost.", "Frost left the young trees unharmed.").reason


def test_a_negation_of_something_else_explains_nothing():
    text = "The cooperative planted quince trees by the river, although its oldest members had not wanted any change."
    assert weighed("The cooperative never planted quince trees by the river.", text).verdict == "unsure"


def test_a_model_never_excuses_a_figure():
    support = weighed("The cooperative planted a new orchard of quince trees beside the river in 2012.")
    judged = with_judgement(support, Judgement("m", 1, 0))
    assert judged.figures
    assert judged.score < 0.5


@pytest.mark.parametrize(
    ("statement", "text"),
    [
        ("The cooperative planted 400 fruit trees by the water.", GERMAN),
        ("The cooperative planted 400 fruit trees by the water.", CHINESE),
        ("Die Genossenschaft hat am Fluss 400 Bäume gepflanzt.", PAGE),
        ("La coopérative a planté des arbres dans le verger.", PAGE),
        ("Кооператив посадил деревья у реки.", PAGE),
        ("合作社在河边种植了果树。", PAGE),
        ("協同組合は川のそばに新しい果樹園をつくりました。", CHINESE),
        (
            "The cooperative planted fruit trees by the water.",
            "Osuuskunta istutti joen rannalle uuden hedelmätarhan. " * 12,
        ),
    ],
)
def test_another_language_is_unchecked(statement, text):
    support = weighed(statement, text)
    assert (support.verdict, support.score, support.figures, support.missing) == ("unchecked", None, (), ())
    assert "languages" in support.estimate


@pytest.mark.parametrize(
    ("text", "backed", "invented"),
    [
        (CHINESE, "合作社在河边种植了新的果园。", "市政府因为保险纠纷关闭了游泳池。"),
        (
            GERMAN,
            "Die erste Ernte der Quitten wurde an eine Bäckerei verkauft.",
            "Der Stadtrat hat das Schwimmbad nach einem Streit geschlossen.",
        ),
        ("สหกรณ์ปลูกสวนผลไม้ใหม่ริมแม่น้ำ และขายผลผลิตให้ร้านขนมปัง", "สหกรณ์ปลูกสวนผลไม้ใหม่", "เทศบาลปิดสระเพราะข้อพิพาท"),
    ],
)
def test_other_languages_are_weighed_against_themselves(text, backed, invented):
    assert [weighed(each, text).verdict for each in (backed, invented)] == ["likely", "unlikely"]


def test_what_was_not_read_may_hold_the_rest():
    statement = "The council closed 3 swimming pools."
    for support in (
        weighed(statement, partial="it has a paywall"),
        weigh(statement, [SourceText(PAGE)], "it has a paywall"),
    ):
        assert (support.verdict, support.figures, support.reason) == ("unchecked", (), "it has a paywall")
    assert weighed("The cooperative planted quince trees.", partial="it has a paywall").verdict == "likely"


@pytest.mark.parametrize("statement", ["", "See the manual.", "word " * 500])
def test_what_makes_no_claim_is_unchecked(statement):
    assert weighed(statement).verdict == "unchecked"


def test_a_passage_is_short_even_where_no_sentence_ends():
    text = "lorem ipsum " * 5000 + "the cooperative planted quince trees " + "dolor sit " * 5000
    support = weighed("The cooperative planted quince trees.", text)
    assert "quince" in support.passages[0].text
    assert max(len(each.text) for each in support.passages) <= LONGEST


WORDS = "0 1 12 2021 3.5 , . % $ - / million half of a in May two İ ſ ß 万 年 not River quince"
PIECES = st.sampled_from([*WORDS.split(), " ", " ", "\n", "\n\n"])
TEXTS = st.lists(PIECES | st.characters(), max_size=30).map("".join)


@given(TEXTS, TEXTS)
def test_any_text_is_weighed_and_every_span_is_true(statement, text):
    source = SourceText(text)
    support = weigh(statement, [source])
    assert len(folded(text)) == len(text)
    assert (support.score is None) == (support.verdict == "unchecked")
    for passage in support.passages:
        assert source.text[passage.start : passage.end].replace("\n", " ") == passage.text
        assert "".join(piece for piece, _ in passage.pieces()) == passage.text
