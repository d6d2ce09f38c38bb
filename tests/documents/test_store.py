"""What `.provlsp/` keeps, and that nothing wrong in it can pass."""

import json
import shutil
import subprocess

import pytest

from provlsp.core.edits import edited
from provlsp.core.errors import UserError
from tests.support.documents import FALSE, REVIEW, TRUE, article, checked, outcomes, quoting, rules, verified
from tests.support.project import read_tree, write_files
from tests.support.web import redirect, reply, serve

DOWN, BLOCKED = reply("Back soon", status=503), reply("Forbidden", status=403)
PAYWALL = '<script type="application/ld+json">{"@type": "NewsArticle", "isAccessibleForFree": false}</script>'


def stored(root, folder):
    return sorted((root / ".provlsp" / folder).glob("*"))


def test_a_page_is_fetched_and_kept_once(tmp_path, site):
    site.routes["/copy"] = REVIEW
    paths = ("/review", "/review#part", "/review?utm_source=chat", "/copy")
    files = {"a.md": "\n".join(quoting(site, path=path) for path in paths), "b.md": quoting(site)}
    assert verified(tmp_path, files, "a.md", "b.md").ok
    before = read_tree(tmp_path)
    assert verified(tmp_path, {}, "a.md", "b.md").ok
    assert (sorted(site.paths), read_tree(tmp_path)) == (["/copy", "/review"], before)
    assert [len(stored(tmp_path, folder)) for folder in ("documents", "sources", "texts")] == [2, 2, 1]
    record = json.loads(stored(tmp_path, "sources")[0].read_text())
    assert (record["version"], list(record)) == (1, sorted(record))


@pytest.mark.parametrize(
    ("around", "place"),
    [({}, "a/b"), ({".git/HEAD": ""}, ""), ({".git/HEAD": "", "a/provlsp.toml": ""}, "a")],
)
def test_where_the_store_goes(tmp_path, site, around, place):
    verified(tmp_path, {"a/b/d.md": quoting(site, FALSE), **around})
    assert [path.parent for path in tmp_path.rglob(".provlsp")] == [tmp_path / place]
    assert rules(checked(tmp_path)) == rules(checked(tmp_path / "a/b")) == ["quote-not-in-source"]


def test_a_store_stays_when_a_repository_is_made_around_it(tmp_path, site):
    verified(tmp_path, {"a/d.md": quoting(site)})
    verified(tmp_path, {".git/HEAD": ""}, "a/d.md")
    assert (site.paths, (tmp_path / ".provlsp").exists()) == (["/review"], False)


def test_an_outage_loses_nothing_and_is_told(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site, FALSE)})
    site.routes["/review"] = BLOCKED
    result = verified(tmp_path, {}, "d.md", refresh=True)
    assert (outcomes(result), "could not be read again" in result.results.not_checked[0]) == (["changed"], True)
    before = read_tree(tmp_path)
    verified(tmp_path, {}, "d.md")
    assert read_tree(tmp_path) == before
    site.routes["/review"] = REVIEW
    assert not verified(tmp_path, {}, "d.md").results.not_checked


def test_a_page_that_dies_is_gone_and_its_text_is_still_checked(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site, FALSE)})
    for route in (reply("Not found", status=404), reply("Broken", status=500)):
        site.routes["/review"] = route
        assert rules(verified(tmp_path, {}, "d.md", refresh=True)) == ["quote-not-in-source", "source-gone"]


@pytest.fixture
def archived(site, monkeypatch):
    """The archive has the review as a copy of /lost."""

    def archive(request):
        if request.path.startswith("/cdx"):
            row = {
                "timestamp": "20220304050607",
                "original": site.url("/lost"),
                "statuscode": "200",
                "mimetype": "text/html",
            }
            fields = request.query["fl"].split(",")
            return [fields, [row.get(field, "1") for field in fields]]
        return reply(REVIEW, headers={"Memento-Datetime": "Fri, 04 Mar 2022 05:06:07 GMT"})

    with serve({"*": archive}) as wayback:
        monkeypatch.setenv("PROVLSP_SERVICES", f"wayback={wayback.base}")
        yield


@pytest.mark.usefixtures("archived")
def test_an_archived_copy_does_not_replace_a_saved_one(tmp_path, site):
    files = {"d.md": quoting(site, FALSE, "/lost"), "saved.html": REVIEW.replace(TRUE, FALSE)}
    verified(tmp_path, files, saved={site.url("/lost"): str(tmp_path / "saved.html")})
    before = read_tree(tmp_path)
    result = verified(tmp_path, {}, "d.md")
    assert (outcomes(result), rules(result), read_tree(tmp_path)) == (["found"], ["source-gone"], before)


@pytest.mark.usefixtures("archived")
def test_an_archived_copy_is_read_and_its_link_offered(tmp_path, site):
    result = verified(tmp_path, {"d.md": quoting(site, path="/lost")})
    assert (outcomes(result), rules(result), result.counts["sources_archive"]) == (["found"], ["source-archived"], 1)
    (fix,) = result.findings[0].fixes
    assert f"/web/20220304050607/{site.url('/lost')}))" in edited(fix.changes[0].location.source, fix.changes)


def test_a_replaced_text_is_deleted(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site)})
    site.routes["/review"] = article(f"Inspectors say again that {TRUE}.")
    verified(tmp_path, {}, "d.md", refresh=True)
    (text,) = stored(tmp_path, "texts")
    assert "say again" in text.read_text()


def _edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def _link(path):
    path.rename(moved := path.parents[2] / "moved")
    path.symlink_to(moved)


DAMAGE = {
    "text edited": ("texts", lambda path: _edit(path, TRUE, FALSE)),
    "text deleted": ("texts", lambda path: path.unlink()),
    "record edited": ("sources", lambda path: _edit(path, '"fetched_at": "2', '"fetched_at": "1')),
    "record emptied": ("sources", lambda path: path.write_text("")),
    "record of another shape": ("sources", lambda path: path.write_text("[1]")),
    "merge conflict": ("sources", lambda path: _edit(path, '  "key"', '<<<<<<< HEAD\n  "key"')),
    "listing edited": ("documents", lambda path: _edit(path, '"d.md"', '"e.md"')),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_an_error_that_verifying_mends(tmp_path, site, name):
    verified(tmp_path, {"d.md": quoting(site, FALSE)})
    folder, spoil = DAMAGE[name]
    spoil(*stored(tmp_path, folder))
    results = checked(tmp_path)
    assert (rules(results), results.fails()) == (["store-damaged"], True)
    assert not results.projects[0].counts.get("quotations_found")
    verified(tmp_path, {}, "d.md")
    assert rules(checked(tmp_path)) == ["quote-not-in-source"]


@pytest.mark.parametrize("folder", ["texts", "sources", "documents"])
def test_a_link_is_no_evidence(tmp_path, site, folder):
    verified(tmp_path, {"d.md": quoting(site)})
    _link(*stored(tmp_path, folder))
    assert rules(checked(tmp_path)) == ["store-damaged"]


def test_nothing_is_written_through_a_linked_store(tmp_path, site):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / ".provlsp").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(UserError, match="symbolic link"):
        verified(tmp_path, {"d.md": quoting(site)})
    assert not read_tree(tmp_path / "elsewhere")


def test_one_sources_record_cannot_stand_for_another(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site, path="/tolls") + "\n" + quoting(site)})
    shutil.copy(*stored(tmp_path, "sources"))
    assert rules(checked(tmp_path)) == ["store-damaged"]


def test_a_later_releases_record_is_left_as_it_is(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site)})
    _edit(*stored(tmp_path, "sources"), '"version": 1', '"version": 2')
    before = read_tree(tmp_path)
    assert "Upgrade provlsp" in verified(tmp_path, {}, "d.md").findings[0].message
    assert read_tree(tmp_path) == before


def test_a_checkout_with_windows_line_ends_is_intact(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site)})
    write_files(tmp_path, {name: data.replace(b"\n", b"\r\n") for name, data in read_tree(tmp_path).items()})
    assert checked(tmp_path).projects[0].counts["quotations_found"] == 1


def test_branches_merge(tmp_path, site):
    def git(*words):
        who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *who, *words], cwd=tmp_path, check=True, capture_output=True)

    git("init", "-b", "main")
    git("commit", "--allow-empty", "-m", "start")
    for branch, quote in (("review", TRUE), ("tolls", "residents of the island cross for nothing")):
        git("checkout", "-b", branch, "main")
        verified(tmp_path, {f"{branch}.md": quoting(site, quote, f"/{branch}")})
        git("add", "-A")
        git("commit", "-m", branch)
    git("merge", "review", "-m", "both")
    assert [each.counts["quotations_found"] for each in checked(tmp_path).projects] == [1, 1]


def test_texts_can_be_kept_out(tmp_path, site, monkeypatch, tmp_path_factory):
    verified(tmp_path, {"d.md": quoting(site, FALSE)})
    verified(tmp_path, {"provlsp.toml": "store_texts = false\n"}, "d.md")
    assert not any(b"lorries" in data for data in read_tree(tmp_path / ".provlsp").values())
    assert (rules(checked(tmp_path)), site.paths) == (["quote-not-in-source"], ["/review"])
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("another-machine")))
    assert rules(checked(tmp_path)) == ["source-unchecked"]
    assert rules(verified(tmp_path, {}, "d.md")) == ["quote-not-in-source"]


def test_a_password_is_not_stored(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site).replace("//", "//me:hunter2@")})
    assert not any(b"hunter2" in data for data in read_tree(tmp_path / ".provlsp").values())


def test_a_saved_copy_stands_in_for_a_blocked_page_and_says_so(tmp_path, site):
    site.routes["/review"] = BLOCKED
    saved = {site.url("/review"): str(tmp_path / "saved.html")}
    assert "--saved URL FILE" in verified(tmp_path, {"d.md": quoting(site), "saved.html": REVIEW}).findings[0].message
    result = verified(tmp_path, {}, "d.md", saved=saved)
    assert (result.ok, result.to_json()["sources"][0]["route"]) == (True, "saved")
    assert outcomes(verified(tmp_path, {}, "d.md", refresh=True)) == ["found"]


@pytest.mark.parametrize("was_tried", [True, False])
def test_a_saved_copy_neither_overrules_the_live_page_nor_revives_a_dead_one(tmp_path, site, was_tried):
    files = {
        "d.md": quoting(site, FALSE, "/lost") + "\n" + quoting(site, FALSE),
        "saved.html": REVIEW.replace(TRUE, FALSE),
    }
    write_files(tmp_path, files)
    if was_tried:
        verified(tmp_path, files)
    result = verified(tmp_path, {}, "d.md", saved={site.url("/lost"): str(tmp_path / "saved.html")})
    assert rules(result) == ["source-gone", "quote-not-in-source"]
    if not was_tried:
        shutil.rmtree(tmp_path / ".provlsp")
    with pytest.raises(UserError, match="read live"):
        verified(tmp_path, {}, "d.md", saved={site.url("/review"): str(tmp_path / "saved.html")})


def test_a_saved_teaser_does_not_replace_a_whole_reading(tmp_path, site):
    verified(tmp_path, {"d.md": quoting(site), "saved.html": f"{PAYWALL}<p>The bridge carried many vehicles.</p>"})
    site.routes["/review"] = BLOCKED
    saved = {site.url("/review"): str(tmp_path / "saved.html")}
    with pytest.raises(UserError, match="whole reading"):
        verified(tmp_path, {}, "d.md", refresh=True, saved=saved)
    assert outcomes(verified(tmp_path, {}, "d.md")) == ["found"]


def test_a_live_teaser_does_not_replace_a_saved_part(tmp_path, site):
    site.routes["/review"] = f"{PAYWALL}<p>The bridge carried many vehicles.</p>"
    files = {"d.md": quoting(site), "saved.html": f"{PAYWALL}<p>Inspectors found that {TRUE}.</p>"}
    assert outcomes(verified(tmp_path, files, saved={site.url("/review"): str(tmp_path / "saved.html")})) == ["found"]
    assert outcomes(verified(tmp_path, {}, "d.md")) == ["found"]


@pytest.mark.parametrize("later", [redirect("/"), '<div id="root">Loading…</div><script src="/app.js"></script>'])
def test_a_part_of_the_source_outlasts_what_is_none_of_it(tmp_path, site, later):
    site.routes |= {"/review": f"{PAYWALL}<p>Inspectors found that {TRUE}.</p>", "/": article("Welcome.", "Home")}
    assert outcomes(verified(tmp_path, {"d.md": quoting(site)})) == ["found"]
    site.routes["/review"] = later
    result = verified(tmp_path, {}, "d.md")
    assert outcomes(result) == ["found"]
    assert "could not be read again" in result.results.not_checked[0]


def test_each_page_of_an_application_is_a_source(tmp_path, site):
    ends = ("#/a", "#/a:~:text=span", "#!b", "", "#top", "#/", "#/:~:text=span", "?_hsmi=1")
    result = verified(tmp_path, {"d.md": "\n".join(quoting(site, path=f"/review{end}") for end in ends)})
    assert [each.how.url for each in result.sources] == [site.url(f"/review{end}") for end in ("#/a", "#!b", "")]
