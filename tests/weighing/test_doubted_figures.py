"""Figures that are neither shown wrong nor borne out: they raise no warning, and are never likely."""

import pytest

from provlsp.support.figures.anywhere import missing_figures
from provlsp.support.judgement import Judgement, with_judgement
from provlsp.support.source_text import SourceText
from provlsp.support.weighing import weigh

REPORT = """Tarn Mills said that revenue rose 12% to $4.2 billion, while costs fell 3% to $2.9 billion. Net profit was
$610 million, down from $720 million. The firm employed 8,400 people, up from 7,900 in 2023.

The Skarv paper mill opened on 14 June 2021 and has 62 presses. The Havik paper mill opened in 2016 and has 40 presses.

In a survey of customers, 64% were satisfied and 21% were dissatisfied. Two workers were injured and one worker died.
"""


def weighed(ours, theirs):
    """So many words are shared that one missing word would leave it likely."""
    statement, source = (
        f"The harbour ferry company said its passenger traffic on the northern island route {each}."
        for each in (ours, theirs)
    )
    return weigh(statement, [SourceText(source)])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("peaked in the 1990s", "peaked in 1974.\n\nOur office dates from the 1990s"),
        ("peaked in the nineties", "peaked in the seventies"),
        ("peaked in the early 1990s", "peaked in the late 1990s"),
        ("peaked in the nineteenth century", "peaked in the eighteenth century"),
        ("peaked in Q3 2024", "peaked in Q2 2024.\n\nThe Q3 report is due"),
        ("peaked in Q3 2024", "peaked in Q3 2023 and sagged in Q1 2024"),
        ("peaked in the first half of 2024", "peaked in the second half of 2024.\n\nThe first boat is due"),
        ("peaked in summer 2021", "peaked in winter 2021"),
        ("peaked in March", "peaked in June.\n\nThe March issue is out"),
        ("peaked in March 2021", "peaked in 2021"),
        ("peaked on Monday", "peaked on Friday.\n\nWe shut on Monday"),
        ("peaked at 9:30 am", "peaked at 9:30 pm"),
        ("peaked before 2019", "peaked after 2019"),
        ("peaked in 2019–21", "peaked in 2019–22"),
        ("peaked on 3–9 March 2021", "peaked on 3–5 March 2021"),
        ("doubled", "halved"),
        ("doubled", "rose 12%"),
        ("rose tenfold", "rose threefold"),
        ("is twice that of the south", "is three times that of the south"),
        ("was in the millions", "was in the thousands"),
        ("was the thirteenth busiest", "was the fifteenth busiest"),
        ("was ½ of the total", "was ¼ of the total"),
        ("changed by +3%", "changed by -3%"),
        ("had a correlation of 0.45 with price", "had a correlation of −0.45 with price"),
        ("made a profit of $4 million", "made a loss of $4 million"),
        ("was up 5%", "was down 5%"),
        ("was 5% above the target", "was 5% below the target"),
        ("rose 5%", "fell 5%, while freight rose 2%"),
        ("rose by 40%", "rose to 40%"),
        ("was 400 in 2020", "was 400 in 2019 and 600 in 2020"),
        ("rose from 200 to 500", "rose from 200 to 300.\n\nThe cafe has 500 seats"),
        ("was 40 km", "was 40 kg"),
        ("was 40 km²", "was 40 km"),
        ("was 40 mg/kg", "was 40 mg/day"),
        ("cost US$40 million", "cost A$40 million"),
    ],
)
def test_a_figure_that_the_passages_give_otherwise(ours, theirs):
    support = weighed(ours, theirs)
    assert (support.verdict, support.figures) == ("unsure", ())
    assert support.reason
    assert with_judgement(support, Judgement("m", 0.999, 0)).verdict == "unsure"
    assert weighed(ours, ours).verdict == weighed(theirs.partition(".\n")[0], theirs).verdict == "likely"


def test_the_doubt_names_both():
    assert weighed("doubled", "tripled").doubts.startswith(
        'The best passages do not confirm "doubled", and have "tripled".'
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("tripled", "rose threefold"),
        ("changed by -3%", "fell 3%"),
        ("rose 5%", "was up 5%"),
        ("made up 40% of trips", "fell to 40% of trips"),
        ("saw its profit fall to $4 million", "saw a profit of $4 million"),
        ("was 3–5%", "was 3% -5%"),
        ("was 40 miles per hour", "was 40 mph"),
        ("cost £40m", "cost 40 million pounds"),
        ("spans 33 square miles", "spans 85 km²"),
        ("was 86°F", "was 30 degrees Celsius"),
        ("was 1500 people", "was 1,500 people"),
        ("was 1 in 5 trips", "was 20% of trips"),
        ("was 1 in 1,000 trips", "was 0.1% of trips"),
        ("peaked on 3/4/2021", "peaked on 3 April 2021"),
    ],
)
def test_the_same_figure_in_other_words(ours, theirs):
    assert weighed(ours, theirs).verdict == "likely"


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("was 2.0%", "was 2.4%"),
        ("was 3.0 million", "was 3.4 million"),
        ("was 100%", "was 95%"),
        ("spans 40 square kilometres", "spans 40 square miles"),
        ("carried 40 tons", "carried 40 kg"),
        ("emitted 40 ppm", "emitted 40 ppb"),
        ("ran at 30 knots", "ran at 30 mph"),
        ("was 40 million a year", "was 40 million a quarter"),
    ],
)
def test_meant_zeros_and_more_units_are_compared(ours, theirs):
    assert weighed(ours, theirs).figures
    assert missing_figures(f"It {ours}.", f"It {theirs}.")


@pytest.mark.parametrize(
    ("statement", "right", "wrong"),
    [
        ("Tarn Mills said that revenue rose 12% to {}.", "$4.2 billion", "$2.9 billion"),
        ("Net profit {} to $610 million.", "fell", "rose"),
        ("The Skarv paper mill has {} presses.", "62", "40"),
        ("The Skarv paper mill opened in {}.", "2021", "2016"),
        ("The Havik paper mill opened in {}.", "2016", "June 2021"),
        ("In a survey of customers, {} were dissatisfied.", "21%", "64%"),
        ("Two workers {}.", "were injured", "died"),
    ],
)
def test_the_figure_of_a_neighbour(statement, right, wrong):
    fair, swapped = (weigh(statement.format(each), [SourceText(REPORT)]) for each in (right, wrong))
    assert (fair.reason, fair.figures) == ("", ())
    assert swapped.verdict != "likely"
    assert swapped.reason or swapped.figures


def test_a_figure_known_by_its_year_raises_no_alarm():
    assert not weigh("The firm employed 7,900 people in 2023.", [SourceText(REPORT)]).figures


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("is free as of March 2025", "is free"),
        ("is free (accessed 3 March 2025)", "is free"),
        ("is free, in a study published in 2020", "is free"),
        ("is 34 boats in total", "is 14 boats by day, 12 boats by night and 8 boats on call"),
        ("is 55% tourists or students", "is 35% tourists and 20% students"),
        ("rose 3 percentage points", "rose from 12% to 15%"),
        ("ran for 20 years", "ran from 1990 to 2010"),
        ("took 90 minutes", "took an hour and a half"),
    ],
)
def test_the_writers_own_date_or_arithmetic(ours, theirs):
    support = weighed(ours, theirs)
    assert (support.verdict, support.figures) == ("unsure", ())


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("is free as of 2025", "is free as of 2019"),
        ("is 35 boats in total", "is 14 boats by day and 12 boats by night"),
        ("is 26 boats by day", "is 14 boats by day and 12 boats by night"),
        ("rose 4 percentage points", "rose from 12% to 15%"),
        ("ran for 25 years", "ran from 1990 to 2010"),
    ],
)
def test_a_wrong_one_of_those_is_still_reported(ours, theirs):
    assert weighed(ours, theirs).figures
