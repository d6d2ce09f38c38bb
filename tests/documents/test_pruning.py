"""What `verify` takes out of a store, and globs that name nothing."""

import pytest

from tests.support.documents import FALSE, REVIEW, checked, quoting, rules, verified
from tests.support.web import reply


def kept(root):
    return [len(list((root / ".provlsp" / folder).iterdir())) for folder in ("sources", "texts")]


def tolls(site):
    return quoting(site, "residents of the island cross for nothing", "/tolls")


def test_a_source_goes_with_its_last_citation(tmp_path, site):
    verified(tmp_path, {"a.md": tolls(site) + "\n" + quoting(site), "b.md": tolls(site)}, "a.md", "b.md")
    verified(tmp_path, {"a.md": quoting(site)})
    assert kept(tmp_path) == [2, 2]
    assert verified(tmp_path, {"b.md": quoting(site)}).ok
    assert kept(tmp_path) == [1, 1]


@pytest.mark.parametrize("content", [None, b"\xff\x00\xfe\x80", b"Tolls rose last year.[^tolls]\n"])
def test_nothing_goes_while_a_document_is_missing_unreadable_or_unresolved(tmp_path, site, content):
    verified(tmp_path, {"a.md": quoting(site), "b.md": tolls(site)}, "a.md", "b.md")
    (tmp_path / "b.md").unlink()
    if content:
        (tmp_path / "b.md").write_bytes(content)
    verified(tmp_path, {}, "a.md")
    assert kept(tmp_path) == [2, 2]


def test_what_a_document_in_the_settings_cites_stays(tmp_path, site):
    verified(tmp_path, {"a.md": quoting(site), "b.md": quoting(site, FALSE), "provlsp.toml": 'documents = ["*.md"]'})
    verified(tmp_path, {"a.md": tolls(site)})
    assert rules(checked(tmp_path)) == ["quote-not-in-source"]
    verified(tmp_path, {"a.md": tolls(site), "b.md": tolls(site)})
    assert kept(tmp_path) == [1, 1]


def test_a_saved_copy_stays(tmp_path, site):
    site.routes["/review"] = reply("No", status=403)
    saved = {site.url("/review"): str(tmp_path / "saved.html")}
    verified(tmp_path, {"a.md": quoting(site), "saved.html": REVIEW}, saved=saved)
    verified(tmp_path, {"a.md": tolls(site)})
    assert kept(tmp_path) == [2, 2]


def test_a_glob_that_matches_nothing_is_named(tmp_path, site):
    settings = 'documents = ["notes/*.md", "reprots/", "!notes/old.md"]\n'
    results = checked(tmp_path, {"provlsp.toml": settings, "notes/a.md": quoting(site), "reports/b.md": tolls(site)})
    (note,) = (each for each in results.not_checked if "matches no document" in each)
    assert "reprots/" in note
