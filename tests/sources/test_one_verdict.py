"""One table of pages, through capture, refetch and verify."""

import pkgutil

import pytest
from selectolax.lexbor import SelectolaxError

from provlsp.core.project import Checked
from provlsp.documents.actions.wanted import Wanted
from provlsp.engine.context import context_for
from provlsp.library.actions import refetch_output
from provlsp.library.actions.passage import NotCapturedError
from provlsp.library.model.layout import LibraryFiles, LibraryPaths
from provlsp.library.rules.checking import check_library
from tests.refs.desk import Desk
from tests.sources.formats import captured, refetched, verified
from tests.sources.pages import ALTERED, BANNER, LINKS, MENU, NOT_FREE, QUOTE, article, html, read
from tests.support.project import write_files
from tests.support.web import Reply, redirect, reply

WALL = "<p>Subscribe to continue reading.</p>"
PAGES = {
    "the article": (article(), "found"),
    "altered": (article(ALTERED), "changed"),
    "another article": (article("Plums ripen early."), "absent"),
    "a short notice under a banner": (html(f"<h1>Hours</h1><p>The shop opens at nine on Sundays.</p>{BANNER}"), "absent"),
    "before a paywall": (html(f"<p>{QUOTE}</p>{WALL}"), "found"),
    "altered before a paywall": (html(f"<p>{ALTERED}</p>{WALL}"), "changed"),
    "a word dropped under a paywall mark": (article(ALTERED, head=NOT_FREE), "changed"),
    "a teaser cut between words": (html(f"<p>{QUOTE[:82]}…</p>{WALL}"), "blocked"),
    "a teaser cut inside a word": (html(f"<p>{QUOTE[:92]}...</p>{WALL}"), "blocked"),
    "for sale by the piece": (html("<h1>Frost</h1><p>An abstract.</p><a href='/b'>Buy this article</a>"), "blocked"),
    "withheld by law": (reply(article(), status=451), "blocked"),
    "consent": (html(f"<h1>Your privacy</h1>{BANNER}"), "blocked"),
    "missing": (reply(article(), status=404), "unreachable"),
    "missing under a menu": (html(f"{LINKS}<h1>Oops! We can't find this page.</h1>"), "unreachable"),
    "led to the front page": (redirect("/"), "unreachable"),
    "refreshed to the article": (reply("Moved.", headers={"Refresh": "0; URL=/new"}), "found"),
    "refreshed to nothing": (reply("Moved.", headers={"Refresh": "1;url='/none'"}), "unreachable"),
    "refreshed in a circle": (reply("Moved.", headers={"Refresh": "0; url=/a"}), "unreachable"),
    "refreshed every hour": (reply(article(), headers={"Refresh": "3600; url=/none"}), "found"),
    "forwarded by a tag": (html("Redirecting", head="<meta http-equiv=refresh content='0; url=new'>"), "found"),
    "broken off": (Reply([article().partition("southern")[0].encode()], headers={"Content-Type": "text/html"}), "unreachable"),
    "not ready": (reply("Your request is queued.", status=202), "unreachable"),
    "a shell": (html(f"{MENU}<main></main><script src='/app.js'></script>"), "not-checkable"),
    "a picture": (reply(b"GIF89a", "image/gif"), "not-checkable"),
}  # fmt: skip


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_one_verdict(tmp_path, site, name):
    route, outcome = PAGES[name]
    site.routes.update({"/a": route, "/new": article(), "/": article("Welcome.")})
    url = site.url("/a")
    assert refetched(url).outcome == outcome
    status = {"found": "VERIFIED", "changed": "MISMATCH", "absent": "MISMATCH"}.get(outcome, "FAILED")
    assert verified(Desk(tmp_path, site), url)["status"] == status
    if outcome == "found":
        assert captured(tmp_path, url).excerpt == QUOTE
    else:
        with pytest.raises(NotCapturedError) as refusal:
            captured(tmp_path, url)
        assert ("The quote is not on the page" in str(refusal.value)) == (status == "MISMATCH")
        assert outcome != "blocked" or "--from-file" in str(refusal.value)


def test_a_retraction_reaches_every_format(tmp_path, site):
    site.routes["/a"] = article(title="RETRACTED: Frost error 404")
    url, desk = site.url("/a"), Desk(tmp_path, site)
    assert refetch_output.as_json([refetched(url)], None)["claims"][0]["retraction"] == "RETRACTED: Frost error 404"
    verified(desk, url)
    assert "retracted" in desk.rules()
    made = captured(tmp_path, url)
    *files, row = made.changes
    write_files(tmp_path, {each.path: each.text for each in files})
    desk.apply(made._replace(changes=[row]))
    checked, context = Checked(None), context_for(str(tmp_path))
    check_library(
        LibraryFiles(LibraryPaths(str(tmp_path / "research/library/sources.md")), context.files), context, checked, list
    )
    assert [finding.rule for finding in checked.findings] == ["page-retracted"]
    assert "retracted" in made.warning


def test_an_archived_copy_is_only_mentioned(tmp_path, site, other, monkeypatch):
    monkeypatch.setenv("PROVLSP_SERVICES", f"wayback={other.base}")
    url = site.url("/a")
    other.routes.update({"/cdx/search/cdx": [["timestamp", "original"], ["20210304050607", url]], "*": article()})
    result, record = refetched(url), verified(Desk(tmp_path, site), url)
    assert (result.outcome, record["status"]) == ("unreachable", "FAILED")
    assert all("a copy from 2021-03-04" in said for said in (result.detail, record["error"]))
    with pytest.raises(NotCapturedError, match="a copy from 2021-03-04"):
        captured(tmp_path, url)
    assert all(path.startswith("/cdx/") for path in other.paths)


def test_a_paywall_s_own_words_are_not_captured(tmp_path, site):
    site.routes["/a"] = html(f"<p>{QUOTE}</p>{WALL}")
    with pytest.raises(NotCapturedError, match="words of a paywall"):
        captured(tmp_path, site.url("/a"), quote=f"{QUOTE} Subscribe to continue reading.")


@pytest.mark.parametrize(
    ("steps", "error"),
    [
        (["page.html.LexborHTMLParser"], SelectolaxError),
        (["library.actions.refetch.SearchText", "refs.actions.extraction.fingerprint"], MemoryError),
    ],
)
def test_running_out_of_memory_costs_one_item(tmp_path, site, monkeypatch, steps, error):
    for step in steps:

        def failing(text, real=pkgutil.resolve_name(f"provlsp.{step}")):  # noqa: B008
            if "Apples" in text:
                raise error
            return real(text)

        monkeypatch.setattr(f"provlsp.{step}", failing)
    site.routes["/a"] = article()
    assert "does not fit in memory" in refetched(site.url("/a")).detail
    assert "does not fit in memory" in verified(Desk(tmp_path, site), site.url("/a"))["error"]


@pytest.mark.parametrize(("sentence", "is_settled"), [(ALTERED, True), ("Plums ripen early.", False)])
def test_a_document_takes_a_shell_s_other_wording_as_final(site, sentence, is_settled):
    site.routes["/a"] = html(f"<p>{sentence}</p><div id=root></div><script src='/app.js'></script>")
    wanted = Wanted(*[None] * len(Wanted._fields))._replace(quotes=[QUOTE])
    shell = read(site.url("/a"), browser=False)
    assert (wanted.is_settled_by(shell), wanted.is_met_by(shell)) == (is_settled, False)
