"""What is said of quotations, fragments and sources."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.core.edits import edited
from provlsp.core.files import Files
from provlsp.documents.model.store import DiskStore
from provlsp.documents.rules.rewording import _changes
from tests.support.documents import FALSE, TRUE, article, checked, outcomes, quoting, rules, verified
from tests.support.web import reply

INVENTED = "we shall close the bridge to every car before the winter"
DOWN = reply("Back soon", status=503)


@pytest.mark.parametrize(
    ("quote", "outcome", "found"),
    [
        (TRUE, "found", []),
        ("[T]he eastern span is not safe … in high winds", "found", []),
        (FALSE, "changed", ["quote-not-in-source"]),
        (INVENTED, "absent", ["quote-not-in-source"]),
        ("safe for heavy lorries in high winds", "found", ["quote-misleading"]),
    ],
)
def test_a_quotation(tmp_path, site, quote, outcome, found):
    result = verified(tmp_path, {"d.md": quoting(site, quote)})
    assert (outcomes(result), rules(result), result.ok) == ([outcome], found, outcome == "found")
    assert rules(checked(tmp_path)) == found


@pytest.mark.parametrize(
    ("other", "quote", "outcome"),
    [(None, TRUE, "found"), (None, INVENTED, "absent"), (DOWN, TRUE, "found"), (DOWN, INVENTED, "unchecked")],
)
def test_any_one_source_may_hold_it(tmp_path, site, other, quote, outcome):
    site.routes["/tolls"] = other or site.routes["/tolls"]
    text = f'Inspectors wrote that "{quote}" [1, 2].\n\n[1] {site.url("/tolls")}\n[2] {site.url("/review")}\n'
    assert outcomes(verified(tmp_path, {"d.md": text})) == [outcome]


@pytest.mark.parametrize(
    ("source", "quote", "underlined"),
    [
        (TRUE, TRUE.replace("not ", ""), "is safe"),
        ("大桥东侧桥跨在大风天气下不适合重型卡车通行", "大桥东侧桥跨在大风天气下适合重型卡车通行", "下适"),
    ],
)
def test_what_is_left_out_is_underlined_by_its_neighbours(tmp_path, site, source, quote, underlined):
    site.routes["/review"] = article(source)
    assert [each.location.text for each in verified(tmp_path, {"d.md": quoting(site, quote)}).findings] == [underlined]


def test_a_verdict_is_not_carried_over_to_another_text(tmp_path, site):
    assert verified(tmp_path, {"d.md": quoting(site)}).ok
    site.routes["/review"] = article(f"Inspectors found that {FALSE}.")
    assert verified(tmp_path, {}, "d.md").ok
    assert outcomes(verified(tmp_path, {}, "d.md", refresh=True)) == ["changed"]


def test_a_rule_that_is_off_passes_nothing(tmp_path, site):
    files = {"d.md": quoting(site, FALSE), "provlsp.toml": '[rules]\nquote-not-in-source = "off"\n'}
    result = verified(tmp_path, files)
    assert (outcomes(result), result.results.silenced >= 1, result.counts["quotations_changed"]) == (
        ["changed"],
        True,
        1,
    )


def test_a_silenced_warning_follows_its_sentence_until_that_is_reworded(tmp_path, site):
    text = quoting(site, "safe for heavy lorries in high winds")
    subject = next(each.subject for each in verified(tmp_path, {"d.md": text}).findings)
    silence = f"[[silence]]\nrule = 'quote-misleading'\nid = '{subject}'\nreason = 'Denied above.'\n"
    assert rules(checked(tmp_path, {"d.md": f"# Title\n\n{text}", "provlsp.toml": silence})) == []
    assert rules(checked(tmp_path, {"d.md": text.replace("that", "that it is")})) == ["quote-misleading"]


@pytest.mark.parametrize(
    ("fragment", "outcome"),
    [
        ("text=Inspectors%20found,weight%20limit", "found"),
        ("text=,weight%20limit", "found"),
        ("text=found%20that-,the%20EASTERN%20sp,-is%20not", "found"),
        ("text=%2A%20in%20high%20winds%20and%20asked", "found"),
        ("text=Inspectors%20found,speed%20limit", "absent"),
        ("text=Inspectors%20found&text=58%2C000%20vehicles", "absent"),
    ],
)
def test_a_text_fragment(tmp_path, site, fragment, outcome):
    result = verified(
        tmp_path, {"d.md": f"A weight limit was asked for ([review]({site.url('/review')}#:~:{fragment})).\n"}
    )
    assert [each.outcome for each in result.citations[0].fragments] == [outcome]
    assert rules(result) == ["fragment-not-in-source"] * (outcome == "absent")


def test_a_list_of_sources_is_checked_for_being_there(tmp_path, site):
    result = verified(
        tmp_path, {"d.md": f"It is old.\n\n## Sources\n\n- {site.url('/review')}\n- {site.url('/lost')}\n"}
    )
    assert ([source.outcome for source in result.sources], rules(result)) == (["read", "gone"], ["source-gone"])
    assert "ties no statement" in result.results.not_checked[0]


def test_a_dead_link_is_one_finding_however_often_it_is_cited(tmp_path, site):
    result = verified(tmp_path, {"d.md": f"It is old [1]. It is long [1].\n\n[1] {site.url('/lost')}\n"})
    assert [(each.rule, each.location.line_number) for each in result.findings] == [("source-gone", 3)]
    assert sum(each.mirror for each in result.results.by_path[str(tmp_path / "d.md")]) == 2


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        (FALSE, TRUE),
        (TRUE.replace("not ", ""), TRUE),
        (FALSE.replace("for heavy", "for\n*heavy*"), TRUE.replace("for heavy", "for\n*heavy*")),
        (
            "[T]he eastern span is quite safe for heavy … in high winds",
            "[T]he eastern span is not safe for heavy … in high winds",
        ),
        ("safe for heavy lorries in high winds", None),
    ],
)
def test_the_fix_takes_the_wording_and_keeps_the_rest(tmp_path, site, written, mended):
    findings = verified(tmp_path, {"d.md": quoting(site, written)}).findings
    (fix,) = next(each.fixes for each in findings if each.rule.startswith("quote-"))
    text = edited(fix.changes[0].location.source, fix.changes)
    assert not fix.safe
    assert mended is None or text == quoting(site, mended)
    assert rules(checked(tmp_path, {"d.md": text})) == []


_WORDS = st.lists(st.sampled_from("abcd"), min_size=1, max_size=8).map(" ".join)


@given(_WORDS, _WORDS)
def test_the_edits_of_a_fix_give_the_new_words(old, new):
    text = old
    for start, end, words in reversed(_changes(old, new)):
        text = text[:start] + words + text[end:]
    assert text == new


@pytest.mark.parametrize(("quote", "found"), [(TRUE, []), (FALSE, ["source-unchecked"])])
def test_a_near_miss_in_a_scan_is_pointed_out(tmp_path, site, quote, found):
    (source,) = verified(tmp_path, {"d.md": quoting(site, quote)}).sources
    scanned = source.stored._replace(how=source.how._replace(text_from="ocr"))
    DiskStore(Files(), str(tmp_path)).put("sources", source.store_key, scanned.to_json())
    assert rules(checked(tmp_path)) == found
