import pytest

from provlsp.support.figures.anywhere import is_among, missing_figures, stated, values_in
from provlsp.support.source_text import SourceText
from provlsp.support.weighing import weigh


def wrong(statement, source):
    figures = weigh(statement, [SourceText(source)]).figures
    assert all(statement[each.start : each.end] == each.text for each in figures)
    return [(each.text, each.theirs) for each in figures]


FAIR = [
    ("48,300 tonnes", "48300 tonnes"),
    ("48,000 tonnes", "48,300 tonnes"),
    ("about 50,000 tonnes", "48,300 tonnes"),
    ("nearly 50,000 tonnes", "48,300 tonnes"),
    ("over 40,000 tonnes", "48,300 tonnes"),
    ("more than 45,000 tonnes", "48,300 tonnes"),
    ("under 50,000 tonnes", "48,300 tonnes"),
    ("no more than 50,000 tonnes", "48,300 tonnes"),
    ("40,000+ tonnes", "48,300 tonnes"),
    ("48 thousand tonnes", "48,300 tonnes"),
    ("48.3k tonnes", "48,300 tonnes"),
    ("2.5 million tonnes", "2,480,000 tonnes"),
    ("2,500,000 tonnes", "two and a half million tonnes"),
    ("500,000 tonnes", "half a million tonnes"),
    ("250 tonnes", "two hundred and fifty tonnes"),
    ("24 tonnes", "two dozen tonnes"),
    ("$3bn", "$3.04 billion"),
    ("3 to 5 million tonnes", "3,000,000–5,000,000 tonnes"),
    ("25% of it", "a quarter of it"),
    ("67% of it", "two-thirds of it"),
    ("20% of it", "one in five parts of it"),
    ("7% more", "6.8 per cent more"),
    ("16 km of it", "10 miles of it"),
]


@pytest.mark.parametrize(("ours", "theirs"), FAIR)
def test_a_fair_amount_passes_in_documents_and_ledgers(ours, theirs):
    statement, source = (f"The quarry shipped {each} last season." for each in (ours, theirs))
    assert wrong(statement, source) == []
    assert missing_figures(statement, source) == []


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("a quarter of it", "24% of it"),
        ("more than half of it", "58% of it"),
        ("forty-two loads", "42 loads"),
        ("slate on 3 March 2021", "slate on March 3rd, 2021"),
        ("slate on March 3, 2021", "slate on 2021-03-03"),
        ("slate on 13 March 2021", "slate on 3/13/21"),
        ("slate on 2021-03-13", "slate on 13.03.2021"),
        ("slate in March 2021", "slate on 13 Mar. 2021"),
        ("slate on 4 March 2021", "slate on 3–5 March 2021"),
        ("slate in 2019", "slate in 2018–19"),
        ("slate on 2 March 2021", "slate on Tuesday, we learnt on 4 March 2021,"),
        ("slate in 2020", "slate last year, we learnt in 2021,"),
        ("slate in the 1990s", "slate from 1992"),
        ("slate under order QS-2041", "slate"),
        ("three kinds of stone", "slate, granite and other stone"),
    ],
)
def test_other_spellings_are_fair(ours, theirs):
    assert wrong(f"The quarry shipped {ours} by rail.", f"The quarry shipped {theirs} by rail.") == []


@pytest.mark.parametrize(
    ("ours", "theirs", "shown"),
    [
        ("58,300 tonnes", "48,300 tonnes", ("58,300", "48,300")),
        ("48,301 tonnes", "48,300 tonnes", ("48,301", "48,300")),
        ("about 233 tonnes", "230 tonnes", ("233", "230")),
        ("20 tonnes", "24 tonnes", ("20", "24")),
        ("over 50,000 tonnes", "48,300 tonnes", ("50,000", "48,300")),
        ("under 40,000 tonnes", "48,300 tonnes", ("40,000", "48,300")),
        ("$4 billion of slate", "$4 million of slate", ("$4 billion", "$4 million")),
        ("$4 million of slate", "4% of its slate", ("$4 million", "")),
        ("12% more slate", "12 more loads of slate", ("12%", "")),
        ("a quarter of its slate", "60% of its slate", ("a quarter", "60%")),
        ("forty loads", "fourteen loads", ("forty", "fourteen")),
        ("six loads", "four loads", ("six", "four")),
        ("slate in 2017", "slate in 2014", ("2017", "2014")),
        ("slate on 9 March 2021", "slate on 3 March 2021", ("9 March 2021", "3 March 2021")),
        ("slate in June 2021", "slate in March 2021", ("June 2021", "March 2021")),
    ],
)
def test_a_wrong_figure_comes_with_the_sources_own(ours, theirs, shown):
    assert wrong(f"The quarry shipped {ours} by rail.", f"The quarry shipped {theirs} by rail.") == [shown]


@pytest.mark.parametrize(
    ("statement", "shown"),
    [
        ("The quarry employs 310 masons.", ("310", "85")),
        ("Slate prices rose 9% at the quarry.", ("9%", "4%")),
        ("The north pit opened on 3 May 1988.", ("3 May 1988", "3 May 1974")),
    ],
)
def test_a_figure_that_is_there_for_something_else(statement, shown):
    source = (
        "The quarry employs 85 masons and 310 drivers. Slate prices rose 4%, while wages gained 9%.\n\n"
        "The north pit opened on 3 May 1974.\n\nOur canteen dates from 1988."
    )
    assert wrong(statement, source) == [shown]
    assert "something else" in weigh(statement, [SourceText(source)]).figures[0].message


def test_a_figure_far_from_the_passages_is_found():
    source = "The quarry shipped slate by rail.\n\n" + "Nothing happened here.\n\n" * 50 + "Total | 48 300"
    assert wrong("The quarry shipped 48,300 tonnes of slate by rail.", source) == []


def test_figures_are_compared_without_spaces():
    assert wrong("采石场去年运出了5.8万吨石板。", "据报道，采石场去年运出了48,000吨石板。") == [("5.8万", "48,000")]
    assert wrong("采石场去年运出了4.8万吨石板。", "据报道，采石场去年运出了48,000吨石板。") == []


def test_a_whole_source_is_searched_by_its_values():
    values = values_in("It shipped 48,300 tonnes, worth $2.48 million.")
    figures = stated("Some 48,000 tonnes, $2.5 million, 61 wagons.")
    assert [is_among(amount, values) for _, (amount,) in figures] == [True, True, False]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("12 miles", "12 km"),
        ("50 g", "50 mg"),
        ("40 GW", "40 MW"),
        ("16 TB", "16 GB"),
        ("18 months", "18 weeks"),
        ("six years", "six months"),
        ("200 mph", "200 km/h"),
        ("30°F", "30°C"),
        ("-5°C", "5°C"),
        ("$40 million", "€40 million"),
        ("$40 million", "$40"),
        ("3 percentage points", "3%"),
        ("$45/month", "$45/year"),
        ("90 loads a day", "90 loads a week"),
        ("over 500", "fewer than 500"),
        ("more than 500", "nearly 500"),
        ("4,200", "4.2"),
    ],
)
def test_the_same_digits_in_another_unit_scale_or_bound(ours, theirs):
    statement, source = (f"The quarry logged {each} at the north pit." for each in (ours, theirs))
    assert wrong(statement, source) == [(ours, theirs)]
    assert missing_figures(statement, source) or ours == "six years"


@pytest.mark.parametrize(
    ("ours", "theirs", "text"),
    [
        ("sold Railtrack 450 slabs", "sold Railtrack 250 slabs", "450"),
        ("sampled its slabs (n=450)", "sampled its slabs (n=250)", "450"),
        ("cut 1234567 slabs", "cut 2234567 slabs", "1234567"),
        ("is the 5th deepest pit", "is the 9th deepest pit", "5"),
        ("exports half of its slate", "exports 20% of its slate", "half"),
        ("exports one in three slabs", "exports one in ten slabs", "one in three"),
        ("exports 45% of its slate", "exports slate.\n\nThe author is 45 and lives nearby", "45%"),
        ("opened its pit in 2018", "opened its pit in 2019.\n\nCopyright 2018", "2018"),
        ("made the film Slate (2018)", "made the film Slate", "2018"),
        ("opened in 2018", "opened long ago. Call 120184", "2018"),
    ],
)
def test_a_wrong_figure_in_a_less_plain_place(ours, theirs, text):
    assert [each for each, _ in wrong(f"The quarry {ours}.", f"The quarry {theirs}.")] == [text]


@pytest.mark.parametrize(
    ("statement", "source"),
    [
        ("The quarry draws 1.2 GW of power.", "The quarry draws 1,200 MW of power."),
        ("The quarry lorries drove 5m miles.", "The quarry lorries drove 5 million miles."),
        ("The quarry froze at -5°C in winter.", "The quarry froze at 23°F in winter."),
        ("The quarry levy is 50 cents a slab.", "The quarry levy is $0.50 a slab."),
        ("The quarry loan rose by 25 basis points.", "The quarry loan rose by 0.25 percentage points."),
        ("The quarry may load up to 500 slabs.", "The quarry may load slabs, but must not exceed 500 slabs."),
        ("The quarry pays it back over 5 years.", "The quarry pays it back within 5 years."),
        ("Slate revenue was $4.2 billion.", "In millions of dollars\nSlate revenue 4,213 3,900"),
        ("Wales cut 437,000 slabs.", "Slabs cut (thousands)\nWales 437\nDevon 378"),
        ("Slate output rose 50% at the quarry.", "Slate output rose from 200 to 300 slabs at the quarry."),
        ("Slate output rose by 100 slabs.", "Slate output rose from 200 to 300 slabs."),
        ("25% of the masons retired early.", "Of the 200 masons, 50 retired early."),
        ("Dust harmed the masons (p < 0.05).", "Dust harmed the masons (P=0.003)."),
        ("Output rose in the first half of the year.", "Output rose 20% in the year."),
        ("A 2023 study found that dust harms masons.", "Dust harms masons."),
        ("Roe and Poe (2021) found that dust harms masons.", "Dust harms masons."),
        ("2) Scope 3 dust causes stage 4 disease in masons.", "Dust causes disease in masons."),
        ("Regulation 2016/679 and H.R. 1234 bind the quarry's 1080p cameras.", "Laws bind the quarry's cameras."),
        ("Table 3 lists the quarry's slate output.", "Table 2 lists the quarry's slate output."),
    ],
)
def test_converted_derived_and_naming_figures_raise_no_alarm(statement, source):
    assert wrong(statement, source) == []


def test_a_derived_figure_is_not_taken_as_backed():
    source = SourceText("Slate output at the north quarry rose from 200 to 300 slabs.")
    assert weigh("Slate output at the north quarry rose 50%.", [source]).verdict == "unsure"
    assert wrong("Slate output at the north quarry rose 80%.", source.text) == [("80%", "")]


def test_a_cell_is_scaled_only_under_a_heading_and_in_its_own_row():
    assert wrong("Wales cut 437,000 slabs.", "Slabs cut\nWales 437\nDevon 378")
    assert wrong("Wales cut 378,000 slabs.", "Slabs cut (thousands)\nWales 437\nDevon 378")


@pytest.mark.parametrize(("verb", "verdict"), [("rose", "unsure"), ("dropped", "likely")])
def test_the_right_figure_in_the_wrong_direction_is_not_likely(verb, verdict):
    source = SourceText("Exports of roofing slate fell by 6.5% in 2023.")
    assert weigh(f"Exports of roofing slate {verb} by 6.5% in 2023.", [source]).verdict == verdict
