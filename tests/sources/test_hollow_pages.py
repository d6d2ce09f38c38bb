"""Walls in a language that no list of words has are told by their structure."""

import pytest

from provlsp.page.read import read_page
from provlsp.page.walls import find_wall
from tests.sources.pages import PROSE, html

SAID = "<h1>Subiri kidogo</h1><p>Tovuti yetu haipatikani kwa sasa.</p>"
MENU = "<nav>" + "<a href='/x'>Habari za leo</a>" * 60 + "</nav>"
NOINDEX = '<meta name="robots" content="noindex, nofollow">'


def wall(body, head=""):
    return find_wall(read_page(html(body, head=head).encode(), "text/html"))


@pytest.mark.parametrize(
    ("body", "head"),
    [
        (SAID, NOINDEX),
        (SAID, '<meta http-equiv="Refresh" content="30">'),
        (SAID + "<form><button>Endelea</button></form>", ""),
        (f"<div role=dialog>{SAID}</div>", ""),
        (MENU + "<main><h1>Ukurasa haupo</h1><a href='/'>Rudi</a></main>", ""),
    ],
)
def test_a_page_that_says_little_and_acts_like_a_wall_is_doubted_but_kept(body, head):
    found = wall(body, head)
    assert (found.kind, found.is_all) == ("error-page", False)


@pytest.mark.parametrize(
    ("body", "head"),
    [
        (SAID, ""),
        ("<header><button>Menu</button></header>" + SAID, ""),
        (f"<h1>Frost</h1>{PROSE * 3}<button>Share</button>", NOINDEX),
    ],
)
def test_a_short_notice_and_an_article_are_no_walls(body, head):
    assert wall(body, head) is None
