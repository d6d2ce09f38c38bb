"""Fetching anew, the base revision, the settings, and what is printed."""

import json
import shutil

import pytest

from provlsp.core.errors import UserError
from tests.report.samples import PAGES, RIDERS, capture, reference
from tests.support.documents import checked, verified
from tests.support.project import REPOSITORY, provlsp, read_tree, write_files
from tests.support.repository import assert_weakened, commit_all, gated, git, weakenings
from tests.support.web import hang_up, redirect, reply

KINDS = ("document", "library", "manifest")
LOCAL = "--allow-private-network"


def start(root, site, *kinds):
    url = site.url("/tram")
    if "document" in kinds:
        verified(root, {"d.md": f'The paper wrote that "{RIDERS[:-1]}" ([paper]({url})).\n'})
    if "library" in kinds:
        capture(root, "CLAIM-TRAM-01", url, RIDERS)
    if "manifest" in kinds:
        write_files(root, {"refs.json": [reference("riders", url, RIDERS)]})
        assert provlsp(root, "verify", LOCAL).returncode == 0


def manifest(site, quote=RIDERS):
    return {"refs.json": [reference("riders", site.url("/tram"), quote)]}


def test_a_page_is_fetched_once_and_nothing_is_changed(tmp_path, site):
    start(tmp_path, site, *KINDS)
    commit_all(tmp_path)
    files = read_tree(tmp_path)
    site.requests.clear()
    result = gated(tmp_path, base="main", strict=True)
    assert (result.ok, result.results.not_checked, site.paths) == (True, [], ["/tram"])
    assert read_tree(tmp_path) == files


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_live_source_counts(tmp_path, site, kind):
    start(tmp_path, site, kind)
    site.routes["/"] = PAGES["/ar"]
    for route, is_ok, count in [
        (PAGES["/tram"].replace("3,100", "1,300"), False, "read"),
        (reply("Not found", status=404), False, "dead"),
        (redirect("/"), False, "dead"),
        (reply("Forbidden", status=403), False, "not_confirmed"),
        (hang_up(), False, "not_confirmed"),
    ]:
        site.routes["/tram"] = route
        result = gated(tmp_path)
        assert (result.ok, result.sources[count]) == (is_ok, 1), route
        assert result.results.fails(strict=True)
        assert not [each for each in result.results.findings if " --" in each.message]
        assert any("could not be read" in note for note in result.results.not_checked) == (count == "not_confirmed")


def test_a_blocked_source_beside_one_that_was_read_is_a_warning(tmp_path, site):
    text = (
        f'It wrote that "{RIDERS[:-1]}" ([paper]({site.url("/tram")})). Trams are old ([a]({site.url("/closed")})).\n'
    )
    result = gated(tmp_path, {"d.md": text}, "d.md")
    assert (result.ok, result.sources) == (True, {"read": 1, "dead": 0, "not_confirmed": 1})


def test_a_named_document_needs_no_store(tmp_path, site):
    files = {"d.md": f'It wrote that "{RIDERS.replace("3,100", "9,100")}" ([paper]({site.url("/tram")})).\n'}
    assert not gated(tmp_path, files, "d.md").ok
    with pytest.raises(UserError, match="nothing to check"):
        gated(tmp_path)


SILENCE = '[[silence]]\nrule = "{}"\nid = "riders"\nreason = "The paper cut its story."\n'


@pytest.mark.parametrize(
    ("before", "files", "expected"),
    [
        ("", {"provlsp.toml": '[rules]\nref-mismatch = "warning"'}, "from error to warning"),
        ("", {"paper/pyproject.toml": '[tool.provlsp.rules]\nref-mismatch = "off"'}, "from error to off"),
        ("", {"provlsp.toml": SILENCE.format("not-verified")}, "newly silenced"),
        ("", {"provlsp.toml": '[rules]\nnot-verified = "error"'}, None),
        ("", {"provlsp.toml": 'exclude = ["build/"]'}, None),
        ("", {"provlsp.toml": 'exclude = ["paper/"]'}, "excluded"),
        ("", {".gitignore": "refs.json"}, "ignored"),
        ('[rules]\nnot-verified = "error"', {"provlsp.toml": None}, "from error to warning"),
        ('[rules]\nnot-verified = "error"', {"paper/provlsp.toml": ""}, "from error to warning"),
        ('[rules]\nref-mismatch = "off"', {"provlsp.toml": None, "pyproject.toml": '[tool.provlsp.rules]\nref-mismatch = "off"'}, None),
    ],
)  # fmt: skip
def test_a_change_of_settings(tmp_path, site, before, files, expected):
    commit_all(tmp_path, {"paper/refs.json": manifest(site)["refs.json"], "provlsp.toml": before})
    assert_weakened(weakenings(tmp_path, files), expected)


def test_a_project_may_move_with_its_settings_and_not_under_laxer_ones(tmp_path, site):
    lax, entries = '[rules]\nref-mismatch = "off"', manifest(site)["refs.json"]
    others = [reference("fares", site.url("/ar"), "نوفمبر", "A second manifest, which has little in common with it")]
    commit_all(tmp_path, {"a/refs.json": entries, "a/provlsp.toml": lax, "refs.json": others})
    git(tmp_path, "mv", "a", "b")
    assert weakenings(tmp_path) == []
    assert_weakened(weakenings(tmp_path, {"refs.json": None, "b/c/refs.json": others}), "lowered")


def test_the_rule_cannot_be_switched_off_and_a_silenced_finding_is_listed(tmp_path, site):
    commit_all(tmp_path, manifest(site))
    files = manifest(site, "the") | {"provlsp.toml": '[rules]\nevidence-weakened = "off"'}
    findings = gated(tmp_path, files, base="HEAD").results.findings
    assert {(each.rule, each.severity) for each in findings} == {
        ("evidence-weakened", "error"),
        ("invalid-settings", "error"),
    }
    result = gated(tmp_path, {"provlsp.toml": SILENCE.format("evidence-weakened")}, base="HEAD", strict=True)
    (finding,) = result.results.findings
    assert (result.ok, finding.severity, "The paper cut its story." in finding.message) == (True, "info", True)


def test_what_the_base_gained_since_the_fork_is_not_held_against_a_branch(tmp_path, site):
    commit_all(tmp_path, manifest(site, "3,100 passengers"))
    git(tmp_path, "branch", "topic")
    commit_all(tmp_path, manifest(site))
    git(tmp_path, "switch", "topic")
    assert weakenings(tmp_path, base="main") == []


def test_only_the_named_paths_are_compared(tmp_path, site):
    entries, cut = manifest(site)["refs.json"], manifest(site, "the")["refs.json"]
    commit_all(tmp_path, {"a/refs.json": entries, "b/refs.json": entries})
    assert weakenings(tmp_path, {"b/refs.json": cut}, "a") == []
    assert_weakened(weakenings(tmp_path, {}, "b"), "cut down")
    git(tmp_path, "mv", "b", "c")
    assert_weakened(weakenings(tmp_path, {}, "c"), "cut down")


def test_a_subfolder_or_a_link_to_the_repository_will_do(tmp_path, site):
    commit_all(tmp_path / "real", {"a/b/refs.json": manifest(site)["refs.json"]})
    (tmp_path / "link").symlink_to("real")
    cut = {"real/a/b/refs.json": manifest(site, "the")["refs.json"]}
    for path in ("link", "link/a", "real/a/b/refs.json"):
        assert_weakened(weakenings(tmp_path, cut, path), "cut down")


def test_a_pack_is_checked_as_stored_and_says_so(tmp_path):
    shutil.copytree(REPOSITORY / "fixtures/pack", tmp_path / "pack")
    commit_all(tmp_path)
    results = gated(tmp_path, base="HEAD").results
    assert [each.rule for each in results.findings] == [each.rule for each in checked(tmp_path).findings]
    assert any("only as it is stored" in note for note in results.not_checked)


def test_a_base_that_cannot_be_read_is_refused_before_any_fetch(tmp_path, site, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    root = tmp_path / "full"
    with pytest.raises(UserError, match="needs a git repository"):
        gated(root, manifest(site), base="HEAD")
    commit_all(root)
    commit_all(root)
    for revision in ("mian", "", "--all", "HEAD:refs.json", "a\0b"):
        with pytest.raises(UserError, match="no commit of this repository"):
            gated(root, base=revision)
    git(tmp_path, "clone", "--depth=1", root.as_uri(), "shallow")
    with pytest.raises(UserError, match="fetch-depth: 0"):
        gated(tmp_path / "shallow", base="HEAD~1")
    assert site.paths == []


def test_every_format_shows_a_weakening_and_users_text_stays_text(tmp_path, site):
    commit_all(tmp_path, manifest(site, "<b>@team</b> [x](https://x.example)\n::error::and more words"))
    write_files(tmp_path, manifest(site, "the"))
    outputs = {}
    for name in ("text", "json", "sarif", "github", "markdown"):
        done = provlsp(tmp_path, "gate", "--base", "HEAD", "--format", name, "--summary", f"{name}.out", LOCAL)
        assert (done.returncode, "evidence-weakened" in done.stdout) == (1, True)
        outputs[name] = done.stdout
    assert json.loads(outputs["json"])["summary"]["sources"] == {"read": 1, "dead": 0, "not_confirmed": 0}
    assert json.loads(outputs["sarif"])["runs"][0]["results"][0]["ruleId"] == "evidence-weakened"
    assert outputs["github"].count("\n::") == 0
    assert (tmp_path / "github.out").read_text(encoding="utf-8") == outputs["markdown"]
    assert not [each for each in ("<b>", "@team", "](", "://") if each in outputs["markdown"].replace("\\]", "")]


def test_the_summary_never_calls_a_blocked_source_a_pass(tmp_path, site):
    write_files(tmp_path, {"refs.json": [reference("riders", site.url("/closed"), RIDERS)]})
    done = provlsp(tmp_path, "gate", "--format", "markdown", LOCAL)
    assert (done.returncode, "passed" in done.stdout, "1 not confirmed" in done.stdout) == (1, False, True)
