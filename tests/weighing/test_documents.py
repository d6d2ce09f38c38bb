import pytest

from provlsp.core.evidence import Estimated
from provlsp.engine.workspace import Workspace
from tests.support.documents import TRUE, checked, verified
from tests.support.web import reply

INVENTED = "The mayor resigned after a scandal over parking fines"


def found(root, site, text):
    text = text.replace("REVIEW", site.url("/review")).replace("TOLLS", site.url("/tolls"))
    verified(root, {"d.md": text + "\n"})
    return [(each.rule, each.location.text) for each in checked(root).findings]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The bridge carried nearly 50,000 vehicles a day in 2023 ([review](REVIEW)).", []),
        (
            "The bridge carried **84,000** vehicles a day in 2023 ([review](REVIEW)).",
            [("figure-not-in-source", "84,000")],
        ),
        (f"{INVENTED} ([review](REVIEW)).", [("statement-unsupported", f"{INVENTED}")]),
        ("Island residents cross a bridge that carried 48,000 vehicles a day [1][2].\n\n[1] REVIEW\n[2] TOLLS", []),
        # These links only point at things.
        ("We drew our 14 maps with [the viewer](REVIEW) on a rainy afternoon.", []),
        (f"## {INVENTED} ([review](REVIEW))", []),
        # These stand for a claim.
        (f"[The paper](REVIEW) says that {INVENTED.lower()}.", [("statement-unsupported", "")]),
        ("The [bridge](REVIEW) carried 84,000 vehicles a day in 2023.", [("figure-not-in-source", "84,000")]),
        # Only a list of sources.
        (
            "It carried 48,000 vehicles, of which 9,150 were buses.\n\n## Sources\n\n- Part 77: REVIEW\n- TOLLS",
            [("figure-not-in-source", "9,150")],
        ),
    ],
)
def test_findings(tmp_path, site, text, expected):
    findings = found(tmp_path, site, text)
    # A wrong figure may or may not make the whole statement unlikely.
    findings = [each for each in findings if each[0] == "figure-not-in-source"] or findings
    assert [rule for rule, _ in findings] == [rule for rule, _ in expected]
    assert all(words in underlined for (_, underlined), (_, words) in zip(findings, expected, strict=True))


def test_a_figure_comes_with_the_sources_own_and_its_passage(tmp_path, site):
    text = f"The bridge carried 84,000 vehicles a day in 2023 ([review]({site.url('/review')})).\n"
    finding = verified(tmp_path, {"d.md": text}).findings[-1]
    assert '"48,000"' in finding.message
    assert finding.related[0].passage.text == "The bridge carried 48,000 vehicles a day in 2023."


@pytest.mark.parametrize(
    "text",
    [f"{INVENTED} in 1999 [1][2].\n\n[1] REVIEW\n[2] TOLLS", "It has 9,150 buses.\n\n## Sources\n\n- REVIEW\n- TOLLS"],
)
def test_a_source_that_was_not_read_may_hold_anything(tmp_path, site, text):
    site.routes["/tolls"] = reply("No", status=403)
    assert [rule for rule, _ in found(tmp_path, site, text)] == ["source-unchecked"]


def test_likely_is_no_pass_and_excuses_no_quotation(tmp_path, site):
    link = f"([review]({site.url('/review')}))"
    wrong = TRUE.replace("heavy lorries in high winds", "high lorries in heavy winds")
    result = verified(
        tmp_path,
        {"d.md": f'The bridge carried 48,000 vehicles a day {link}.\n\nInspectors found that "{wrong}" {link}.\n'},
    )
    assert [each.support.verdict for each in result.citations] == ["likely", "unsure"]
    assert not result.ok
    workspace = Workspace.of_paths([str(tmp_path)])
    (own,) = workspace.check().projects
    items = [
        each
        for each in own.project.evidence(workspace.context(str(tmp_path)), own.findings, detailed=True)
        if each.kind == "citation"
    ]
    assert [each.verdict for each in items] == ["unchecked", "failed"]
    assert isinstance(items[0], Estimated)
    assert ("bridge carried 48,000 vehicles", True) in items[0].estimate.passages[0][1]


@pytest.mark.parametrize(
    ("quotation", "verdict"),
    [
        ("We saw no sign of rot in the northern gates of the lock", "likely"),
        ("rot in the northern gates of the lock", "unsure"),
        ("We saw no sign of rot in the southern gates of the lock", "unsure"),
    ],
)
def test_a_statement_with_a_changed_or_misleading_quotation_is_never_likely(tmp_path, site, quotation, verdict):
    site.routes["/lock"] = "<p>We saw no sign of rot in the northern gates of the lock.<p>The southern gates are new."
    result = verified(tmp_path, {"d.md": f'It says "{quotation}" ([survey]({site.url("/lock")})).\n'})
    assert result.citations[0].support.verdict == verdict
