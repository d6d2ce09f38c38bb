import pytest

from provlsp.core.files import Files
from provlsp.library.editor.evidence import claims_as_evidence
from provlsp.library.editor.hover import claim_card
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.snapshots import digest_of
from tests.support.library import SENTENCE, check, found, library, receipt

PAGE = f"Water report\n\n{SENTENCE}\n\nThe board will ask all households to stop watering their lawns in July.\n"
INVENTED = "The mayor resigned after a scandal over parking fines."
ON = {"provlsp.toml": '[rules]\nstatement-unsupported = "warning"\n'}


def stating(statement, *, snapshot=True):
    files = {f"research/library/snapshots/{digest_of(PAGE)}.txt": PAGE} if snapshot else {}
    own = receipt(snapshot=f"sha256:{digest_of(PAGE)}") if snapshot else None
    return library(("It held 1,350 megalitres.", statement), own, **files)


@pytest.mark.parametrize(
    ("statement", "with_snapshot", "without"),
    [
        ('It says this "is not enough to last the town through a dry summer".', False, False),
        ('It says this "is *not* enough to last the town through a dry summer."', False, False),
        ("The board said it will “ask all households to stop watering their lawns”.", False, False),
        ('The "big bathtub" isn\'t full.', False, False),
        ('It says this "is enough to last the town through a dry summer".', True, True),
        ('The board said "we shall build a second dam before the election".', True, False),
    ],
)
def test_a_quotation_in_a_statement(tmp_path, statement, with_snapshot, without):
    for snapshot, is_wrong in ((True, with_snapshot), (False, without)):
        findings = found(tmp_path / str(snapshot), stating(statement, snapshot=snapshot))
        assert findings == ([("quote-not-in-source", statement.split('"')[1])] if is_wrong else [])


def test_an_estimate_is_a_finding_only_by_a_setting(tmp_path):
    assert found(tmp_path, stating(INVENTED)) == []
    assert found(tmp_path, ON) == [("statement-unsupported", INVENTED)]
    assert found(tmp_path, stating("Households are asked to stop watering lawns.")) == []


def test_hover_and_evidence_mark_the_words_and_list_the_missing(tmp_path):
    (checked,) = check(tmp_path, stating("Households in Ashby must stop watering <lawns>.")).projects
    shelf = LibraryFiles(checked.project.layout, Files())
    card = claim_card(shelf, shelf.ledger.claims[0])
    assert "*Estimate from shared words" in card
    assert 'lacks "Ashby"' in card
    assert "> The board will ask all **households** to **stop watering** their **lawns** in July." in card
    (item,) = claims_as_evidence(shelf, [], detailed=True)
    assert (item.estimate.missing, item.estimate.passages[0][0]) == (("Ashby",), "Its snapshot")
    assert dict(item.facts)["Support"].startswith("Estimate")
