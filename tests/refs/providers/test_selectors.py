import pytest

from provlsp.page import selecting

LONG = "<h2>Tides</h2>" + "<p>A short paragraph.</p>" * 3000


@pytest.mark.parametrize("selector", ["main p.b", "h2 ~ p.b", "p:nth-child(3)", "body main p[class='b']"])
def test_a_selector_picks_the_same_in_this_process_and_in_a_worker(selector):
    assert selecting.selected("<main><h2>A</h2><p>One</p><p class=b>Twö</p></main>", selector) == ["Twö"]


def test_a_slow_selector_costs_its_own_reference(desk, monkeypatch):
    monkeypatch.setattr(selecting, "MAX_SECONDS", 1)
    desk.site.routes["/long"] = LONG
    records = desk.verify(
        *(
            {"id": name, "source": "generic-html", "locator": {"url": desk.site.url("/long"), "selector": selector}}
            for name, selector in {"slow": "h3 ~ p ~ p ~ p ~ p", "quick": "h2"}.items()
        )
    )
    assert [record["status"] for record in records.values()] == ["FAILED", "RETRIEVED"]
    assert "the selector was stopped" in records["slow"]["error"]
