"""Cuts through the less plain ways of denying and of giving a figure."""

import pytest

from provlsp.match.prepared import SearchText
from provlsp.page.excerpt import find_excerpt, misleading


def caveat_on(marked, statement=""):
    """The quotation is what stands between the bars."""
    page, quote = SearchText(f"It is old. {marked.replace('|', '')} So it goes."), marked.split("|")[1]
    comparison = find_excerpt(page, quote)
    assert comparison.passed
    return misleading(page, quote, comparison, statement=statement)


@pytest.mark.parametrize(
    ("marked", "kind"),
    [
        ("It is by no means |fit for barges|.", "negation"),
        ("It is far from |fit for barges|.", "negation"),
        ("It is not, however, |fit for barges|.", "negation"),
        ("It is not cheap or |fit for barges|.", "negation"),
        ("The weir failed to |hold back the flood|.", "negation"),
        ("We saw no sign of |rot in the gates|.", "negation"),
        ("It is a myth that |the lock is haunted|.", "negation"),
        ("|The lock is open| only in summer.", "condition"),
        ("|The lock is open|; unless it freezes.", "condition"),
        ("|The lock is sound|, apart from its sill.", "condition"),
        ("|The lock will not be opened to barges of any size| until May.", "condition"),
        ("If the levy goes, |the lock will have to shut|.", "condition"),
        ("If the levy goes, then |the lock will have to shut|.", "condition"),
        ("If |the gates are rotten through|, we must rebuild.", "condition"),
        ("We asked whether |the gates are rotten through|.", "condition"),
        ("|It is not new, and the lock is open| until May.", None),
        ("If you ask me, |the lock is a disgrace|.", None),
        ("If anything, |the toll is too low|.", None),
        ("If it freezes, |the lock| shuts.", None),
        ("If |the old lock at the mill| freezes, we stay.", None),
        ("|It takes between 3| and 5 days.", "figure"),
        ("It takes between 3 and |5 days to fill|.", "figure"),
        ("It takes three to |five days to fill|.", "figure"),
        ("|The rate is 40| per 100,000 boats.", "figure"),
        ("|The odds are 1| in 10,000 a year.", "figure"),
        ("It holds half |a million litres|.", "figure"),
        ("|The lock lost two| thirds of its water.", "figure"),
        ("|The toll is now 3| times what it was.", "figure"),
        ("|Le canal a coûté 4| Md€ en tout.", "figure"),
        ("It cost over |$5 million to dredge|.", "figure"),
        ("It was dug over |5 years by hand|.", None),
        ("It lies far from |the old harbour wall|.", None),
        ("It never failed to |hold back the flood|.", None),
        ("We cannot deny that |the lock is sound|.", None),
        ("Believe it or not, in May, |the lock ran dry|.", None),
        ("|The toll rose to 5| in 3 years.", None),
    ],
)
def test_a_cut(marked, kind):
    caveat = caveat_on(marked)
    assert (caveat and caveat.kind) == kind
    assert not caveat or marked.split("|")[1] in caveat.wording != marked.split("|")[1]


@pytest.mark.parametrize(
    ("statement", "is_fair"),
    [
        ("It is seldom $Q.", True),
        ("It is not, they say, $Q.", True),
        ("Although it is not, they say, $Q, it is used.", True),
        ("It is anything but $Q.", True),
        ("They denied it was $Q.", True),
        ("The claim that it is $Q is false.", True),
        ("Although they did not say why, they found it $Q.", False),
        ("The keeper, who is not paid, found it $Q.", False),
        ("It is not new, and is $Q.", False),
        ("Not surprisingly, they found it $Q.", False),
        ("It is not only cheap but $Q.", False),
        ("There is no doubt that it is $Q.", False),
        ("They found it $Q, and nobody objected.", False),
        ("They found it $Q without further work.", False),
    ],
)
def test_the_writer_may_supply_the_denial_in_the_same_clause(statement, is_fair):
    assert (caveat_on("It is not |fit for barges|.", statement.replace("$Q", '"fit for barges"')) is None) == is_fair


@pytest.mark.parametrize(
    ("marked", "statement", "is_fair"),
    [
        ("If the levy goes, |the lock will have to shut|.", "Without it, $Q.", True),
        ("If it freezes, |the lock will have to shut|.", "In freezing weather $Q.", True),
        ("If the levy goes, |the lock will have to shut|.", "When asked, she said $Q.", False),
        ("|The lock will not open| until May.", "$Q before the summer.", True),
        ("We asked whether |the gates are rotten through|.", "They ask if $Q.", True),
    ],
)
def test_the_writer_may_supply_the_condition(marked, statement, is_fair):
    assert (caveat_on(marked, statement.replace("$Q", f'"{marked.split("|")[1]}"')) is None) == is_fair
