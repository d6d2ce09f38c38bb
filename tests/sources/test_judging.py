import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.match.prepared import SearchText
from provlsp.page.excerpt import find_excerpt
from provlsp.sources.judging import judge
from provlsp.sources.reading import KINDS, Archived, Obstacle, Provenance
from tests.sources.pages import ALTERED, QUOTE

PAYWALL = Provenance(obstacle=Obstacle("paywall", "it is behind a paywall"))
WORDS = QUOTE.split()


def outcome(how, text, quote=QUOTE):
    return judge(how, quote, find_excerpt(SearchText(text), quote)).outcome


@given(
    st.integers(0, len(QUOTE) - 3),
    st.sampled_from(["", "…", "...", " […]"]),
    st.sampled_from(["", "\n\nPay to read on the web this year."]),
)
def test_an_obstacle_may_cut_a_passage_anywhere(length, dots, wall):
    assert outcome(PAYWALL, QUOTE[:length] + dots + wall) == "unknown"


@given(st.integers(1, len(WORDS) - 2), st.sampled_from([[], ["quince"]]))
def test_an_obstacle_changes_no_word_inside(place, instead):
    assert outcome(PAYWALL, " ".join([*WORDS[:place], *instead, *WORDS[place + 1 :]])) == "altered"


def test_a_change_before_the_cut_counts():
    assert outcome(PAYWALL, ALTERED[:-12] + "…") == "altered"


@pytest.mark.parametrize("kind", KINDS)
def test_no_obstacle_makes_a_pass_or_an_absence(kind):
    how = Provenance(obstacle=Obstacle(kind, "why"))
    assert [outcome(how, text) for text in (QUOTE, "", "Plums ripen early.")] == ["found", "unknown", "unknown"]
    assert outcome(how, ALTERED) == ("unknown" if kind in ("damaged-text", "other-version") else "altered")


def test_provenance_is_stored_whole():
    how = Provenance(
        "archive",
        "u",
        "v",
        200,
        "t",
        "ocr",
        PAYWALL.obstacle,
        Obstacle("gone", "404"),
        Archived("copy", "w", "2020-01-02T"),
    )
    assert Provenance.from_json(json.loads(json.dumps(how.to_json())) | {"later": 1}) == how
    assert how.note == "read from the Wayback Machine's copy of 2020-01-02 by OCR"


@pytest.mark.parametrize(
    "data", [[], None, {"route": "pigeon"}, {"obstacle": "x"}, {"obstacle": {"kind": [], "message": ""}}, {"url": 1}]
)
def test_damaged_provenance_is_refused(data):
    with pytest.raises(ValueError, match="how a source was read"):
        Provenance.from_json(data)


def test_judging_offline_loads_nothing_for_the_network():
    code = "import sys, provlsp.sources.judging, provlsp.sources.urls, provlsp.sources.services; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"httpx", "asyncio", "pydantic", "selectolax"} & set(loaded)
