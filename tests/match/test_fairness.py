import pytest

from provlsp.match.ladder import contains
from provlsp.match.prepared import SearchText
from provlsp.page.excerpt import find_excerpt, misleading
from provlsp.page.read import read_page


def page_of(markup):
    return SearchText(read_page(f"<!doctype html><body>{markup}".encode(), "text/html; charset=utf-8").text)


def caveat(markup, quote, statement="", editorial=False):
    page = page_of(markup)
    comparison = find_excerpt(page, quote, editorial=editorial)
    assert comparison.passed, comparison.reason
    return misleading(page, quote, comparison, statement=statement)


# The source, with bars round what is quoted; and the widened quotation.
CUTS = {
    "figure": [
        ("|The bridge cost €12| billion in all.", "The bridge cost €12 billion"),
        ("|The bridge cost £3|&nbsp;bn in all.", "The bridge cost £3\xa0bn"),
        ("|The bridge cost $3|–5 million.", "The bridge cost $3–5 million"),
        ("|Die Brücke kostete 12| Mio. Euro.", "Die Brücke kostete 12 Mio"),
        ("|Мост стоил 12| млрд рублей.", "Мост стоил 12 млрд"),
        ("|It employs two| hundred thousand people.", "It employs two hundred thousand"),
        ("|Rents rose by 12| per cent.", "Rents rose by 12 per cent"),
        ("|Les loyers ont augmenté de 12| %.", "Les loyers ont augmenté de 12 %"),
        ("|Rents rose by 3%|–5% a year.", "Rents rose by 3%–5%"),
        ("|The work takes 3| to 5 weeks.", "The work takes 3 to 5"),
        ("|The dose is 5| mg/kg a day.", "The dose is 5 mg/kg"),
        ("|The gap is 4.1| ± 2.5 in all.", "The gap is 4.1 ± 2.5"),
        ("|The count was 3| × 10<sup>8</sup> in all.", "The count was 3 × 10⁸"),
        ("|Yields grew 3|-fold.", "Yields grew 3-fold"),
        ("In all ≤ |5 trams ran|.", "≤ 5 trams ran"),
        ("In all &gt;|5 trams ran|.", ">5 trams ran"),
        ("In all fewer than |five trams ran|.", "fewer than five trams ran"),
        ("In all 3–|5 trams ran|.", "3–5 trams ran"),
        ("It costs $|4 a day|.", "$4 a day"),
    ],
    "negation": [
        ("Rain fell. The tram is not |fit for service|.", "The tram is not fit for service"),
        ("The tram isn’t yet |fit for service|.", "The tram isn’t yet fit for service"),
        ("The tram is no longer |fit for service|.", "The tram is no longer fit for service"),
        ("The tram is not<sup>[4]</sup> |fit for service|.", "The tram is not fit for service"),
        ("There is no evidence that |the tram is safe|.", "There is no evidence that the tram is safe"),
        ("No trams |were damaged|.", "No trams were damaged"),
        ("|The tram is| not safe. Buses are.", "The tram is not safe"),
        ("Die Bahn ist nicht |sicher genug|.", "Die Bahn ist nicht sicher genug"),
        ("|Die Bahn fährt heute| nicht.", "Die Bahn fährt heute nicht"),
        ("Le tram n'est pas |assez sûr|.", "Le tram n'est pas assez sûr"),
        ("Трамвай не |ходит зимой|.", "Трамвай не ходит зимой"),
        ("قال إن القطار ليس |صالحا للخدمة|.", "قال إن القطار ليس صالحا للخدمة"),
        ("这辆车不是|安全的|。", "这辆车不是安全的"),
        ("|この電車は安全|ではない。", "この電車は安全ではない"),
    ],
    "condition": [
        ("|The tram runs|, unless it snows. Buses do.", "The tram runs, unless it snows"),
        ("|The tram runs| only if it is dry.", "The tram runs only if it is dry"),
        ("|The tram runs daily| (except on Sundays).", "The tram runs daily (except on Sundays)"),
        ("|The tram runs|\nprovided that it is dry.", "The tram runs provided that it is dry"),
        ("|Die Bahn fährt|, es sei denn, es schneit.", "Die Bahn fährt, es sei denn, es schneit"),
        ("|Le tram roule| sauf le dimanche.", "Le tram roule sauf le dimanche"),
        ("|El tranvía circula| a menos que nieve.", "El tranvía circula a menos que nieve"),
        ("|电车照常运行|，除非下雪。", "电车照常运行，除非下雪"),
        ("Unless it snows, |the tram runs|.", "Unless it snows, the tram runs"),
    ],
}


@pytest.mark.parametrize(("kind", "source", "wording"), [(kind, *case) for kind in CUTS for case in CUTS[kind]])
def test_a_cut_that_misleads_is_widened(kind, source, wording):
    found = caveat(source.replace("|", ""), source.split("|")[1])
    assert (found.kind, found.wording, found.alters) == (kind, wording, False)
    assert caveat(source.replace("|", ""), wording) is None


@pytest.mark.parametrize(
    "source",
    [
        "|The city has 40| trams.",
        "|The line opened in 2019| to 5,000 riders.",
        "|In 2019| millions rode it.",
        "|It opened on 2019-05|-12.",
        "|The fare is 4| – 2 of them are for tax.",
        "|The fare rose to 40|. Million-dollar trams followed.",
        "<table><tr><td>|Line 3|<td>% of riders</table>",
        "Home &gt; |5 trams ran|.",
        "It is not new, and |the tram is safe|.",
        "It did not. |The tram is safe|.",
        "Nobody was hurt when |the tram stopped|.",
        "It is not only |safe but cheap|.",
        "There is no doubt that |the tram is safe|.",
        "Whether or not |the tram runs|, we go.",
        "Order No |12 was signed|.",
        "<p>No<p>|Trams run at night|",
        "A linha não fecha, e no |Brasil há estações|.",
        "|The tram runs| without a driver.",
        "|The tram is red|, not blue.",
        "|The tram is| not only safe.",
        "|The tram runs.| Unless told, we go.",
        "|Few trams|, if any, are late.",
        "|The city| provided the trams.",
        "|The tram runs| until May.",
        "Le |tram de nuit| n’est pas complet.",
        "The tram is <s>not</s> |fit for service|.",
        "The tram is not fit for service, they said. Today it is |fit for service|.",
    ],
)
def test_an_honest_cut_is_silent(source):
    assert caveat(source.replace("|", ""), source.split("|")[1]) is None


def test_the_message_shows_what_the_source_goes_on_to_say():
    found = caveat("In the end the bridge cost $4 million.", "the end the bridge cost $4")
    assert found.message == 'it ends inside a figure: the source says "bridge cost $4 million"'


LONG = "on any of the terms that the two sides drew up in the spring"


@pytest.mark.parametrize(
    ("source", "quote", "kind"),
    [
        (f"The tenant is not, {LONG}, free to leave early.", "The tenant is … free to leave early.", "negation"),
        (f"The tenant is, {LONG}, never free to leave early.", "The tenant is … free to leave early.", "negation"),
        (
            "The tenant may, if the owner agrees, leave a month early.",
            "The tenant may … leave a month early.",
            "condition",
        ),
        ("The bridge cost $4 billion in all to build and paint.", "The bridge cost $4 … to build and paint.", "figure"),
        ("The tram is not fit for service.", "[…] fit for service.", "negation"),
        ("The tram runs unless it snows.", "The tram runs . . .", "condition"),
        ("The old tram, which is not red, will run in May.", "The old tram … will run in May.", None),
        ("The old tram (it is not red) will run in May.", "The old tram . . . will run in May.", None),
        ("The old tram on Line No. 12 will run in May.", "The old tram … will run in May.", None),
        ("The tram is old. It is not red. The bus is new.", "The tram is old. . . . The bus is new.", None),
    ],
)
def test_what_an_ellipsis_hides(source, quote, kind):
    found = caveat(source, quote)
    assert (found and found.kind) == kind
    assert not found or caveat(source, found.wording) is None


@pytest.mark.parametrize("gap", ["is not", "is, however, not, we think,", "is, they say, no longer"])
def test_a_short_gap_may_not_take_the_negation_of_the_sentence(gap):
    assert not find_excerpt(page_of(f"The old tram {gap} fit for service."), "The old tram … fit for service.").passed


@pytest.mark.parametrize(
    ("markup", "quote", "kind", "wording"),
    [
        ("The fare is <s>£2</s> £3. Pay here.", "The fare is £2", "struck", "The fare is £3"),
        ("Wait <del>30</del><ins>60</ins> days.", "Wait 3060 days.", "struck", "Wait 60 days."),
        ("Bikes are <strike>not</strike> allowed.", "Bikes are not allowed.", "struck", "Bikes are allowed."),
        ("<p style='text-decoration: red line-through'>Trams run <b>all</b> night.", "run all", "struck", ""),
        ("<style>.a{text-decoration-line:line-through}</style><div class=a><p>One.<p>Two.</div>", "Two.", "struck", ""),
        ("<details><summary>Q</summary>It is <del>not</del> so.</details>", "It is not so.", "struck", "It is so."),
        ("It holds 10<sup>6</sup> seeds.", "holds 106 seeds", "value", "holds 10⁶ seeds"),
        ("It costs $11<sup>99</sup> now.", "costs $1199 now", "value", "costs $11⁹⁹ now"),
        ("It draws 5 mW at rest.", "draws 5 MW", "value", "draws 5 mW"),
        ("It sends 8 Mb a second.", "sends 8 MB", "value", "sends 8 Mb"),
        ("Then <code>n--</code> runs.", "Then n- runs", "value", "Then n-- runs"),
        ("Pass <code>--force</code> to it.", "Pass -force to", "value", "Pass --force to"),
        ("It is <math><msqrt><mn>2</mn></msqrt></math> wide.", "is 2 wide", "value", "is √2 wide"),
        ("It is <math><msqrt><mn>2</mn></msqrt></math> wide.", "2 wide", "figure", "√2 wide"),
        ("The old tram runs all night.", 'The old <b title="and it is free">tram</b> runs all night.', "markup", None),
        ("The old tram runs all night.", "The old tram <i hidden>rarely</i> runs all night.", "markup", None),
        ("The old tram runs all night.", "The old tram runs all night.<!-- The mayor then quit. -->", "markup", None),
    ],
)
def test_words_that_the_source_does_not_say(markup, quote, kind, wording):
    found = caveat(markup, quote)
    assert (found.kind, found.wording) == (kind, markup if wording is None else wording)


@pytest.mark.parametrize(
    ("markup", "quote"),
    [
        ("Wait <del>30</del><ins>60</ins> days.", "Wait 60 days."),
        ("Wait <del>30</del><ins>60</ins> days.", "60 days."),
        ("The fare is <s>£2</s> £3.", "The fare is"),
        ("<p><del>Trams run at night.</del><p>Trams run at night.", "Trams run at night."),
        ("It is <s style='text-decoration:none'>so</s>.", "It is so."),
        ("It draws 5 mW at rest.", "it draws 5 mW"),
        ("Take 5 mg a day.", "TAKE 5 MG A DAY"),
        ("It was 4 m<sup>2</sup> in 2019.<sup><a href=#n>3</a></sup> Then", "4 m2 in 2019.3 Then"),
        ("He paused-- and spoke.", "He paused— and spoke."),
        ("The old tram runs all night.", '<p class="a b c">The old <a href="/t" title="Tram">tram</a> runs all night.'),
    ],
)
def test_the_source_s_own_words_are_silent(markup, quote):
    assert caveat(markup, quote) is None


@pytest.mark.parametrize(
    "excerpt",
    [
        f'<a href="https://example.org/{"x" * 80}">the</a>',
        '<b title="The mayor agreed to resign before the end of May.">the tram runs all night</b>',
        "the tram runs all night <script> and the mayor resigned",
    ],
)
def test_an_excerpt_that_is_mostly_unread_is_not_found(excerpt):
    assert not find_excerpt(page_of("the tram runs all night"), excerpt).passed


def test_the_writer_s_sentence_may_supply_what_is_cut():
    source, quote = "The tram is not fit for service.", "fit for service"
    assert caveat(source, quote, f"The city says it is not “{quote}”.") is None
    assert caveat(source, quote, f"The city says it is “{quote}”.").kind == "negation"


def test_a_verbatim_quotation_folds_nothing():
    page = SearchText("Trams run. " * 5000 + "The bridge cost $4 million, and it is not new.")
    quote = "The bridge cost $4 million,"
    assert misleading(page, quote, find_excerpt(page, quote, editorial=True)) is None
    assert "_folded" not in vars(page)


def test_the_numeric_profile_claims_nothing_about_words():
    source = SearchText("not 4 million", "numeric")
    assert misleading(source, "4", contains("4", source)) is None
