import hashlib
import os
import signal
import subprocess
import sys
import threading
from unittest import mock

import mistune
import pytest

from provlsp.core.errors import UserError
from provlsp.refs.providers import jsregex
from tests.refs.desk import BOOK, FERRY, RECORDS, book, providers, ref, second
from tests.support.project import read_tree
from tests.support.web import hang, redirect, reply

FIT = {"contains": "is not fit"}
WRONG = {"contains": "the old ferry is fit for winter service"}
LOCAL = "--allow-private-network"


def test_record_has_what_a_stranger_needs(desk):
    desk.site.routes["/moved"] = redirect("/a")
    record = desk.verify(ref("moved", asserts=FIT))["moved"]
    assert (record["status"], record["url"], record["finalUrl"]) == (
        "VERIFIED",
        desk.site.url("/moved"),
        desk.site.url("/a"),
    )
    assert record["fingerprints"]["text"] == hashlib.sha256(FERRY.encode()).hexdigest()[:16]
    assert record["assertions"] == [
        {
            "kind": "contains",
            "field": "text",
            "expected": "is not fit",
            "pass": True,
            "verdict": "contains",
            "run": 10,
            "ratio": 1.0,
        }
    ]
    header = desk.read()
    assert header["providers"] == {"api": providers(desk.site.base)["api"]}
    assert (header["counts"], header["manifest"]) == ({"VERIFIED": 1}, "../refs.json")


@pytest.mark.parametrize(
    ("asserts", "status"),
    [
        (WRONG, "MISMATCH"),
        ({"contains": "200 crossings"}, "MISMATCH"),
        ({"equals": "the old ferry is not fit"}, "MISMATCH"),
        ({"equals": FERRY.upper()}, "VERIFIED"),
        ({"equals": FERRY.upper(), "accept": "exact"}, "MISMATCH"),
        ({"equals": FERRY.replace("service", "use"), "accept": "content-match"}, "VERIFIED"),
        ({"equals": FERRY.replace("not ", ""), "accept": "weak"}, "MISMATCH"),
        ({"equals": FERRY, "contains": "summer"}, "MISMATCH"),
        ([FIT, {"field": "title", "equals": "Harbour minutes"}], "VERIFIED"),
        ([FIT, {"field": "title", "equals": "Harbour"}], "MISMATCH"),
    ],
)
def test_assertions(desk, asserts, status):
    assert desk.verify(ref(asserts=asserts))["a"]["status"] == status
    assert desk.rules() == ["ref-mismatch"] * (status == "MISMATCH")


def test_record_shows_differences_and_omissions(desk):
    asserts = [WRONG, {"contains": "The harbour board … agreed that the old ferry"}]
    wrong, elided = desk.verify(ref(asserts=asserts))["a"]["assertions"]
    assert wrong["differences"] == [{"expected": "", "source": "not"}]
    assert elided["omitted"] == ["counted 4,200 crossings in March and"]


@pytest.mark.parametrize(
    ("text", "status"),
    [("10<sup>6</sup> cells", "VERIFIED"), ("10⁶ cells", "MISMATCH"), ("10⁶ cells in 10<sup>3</sup> l", "MISMATCH")],
)
def test_only_an_exponent_from_markup_may_be_copied_flat(desk, text, status):
    desk.site.routes["/a"] = {"text": text}
    assert desk.verify(ref(asserts={"contains": "106 cells"}))["a"]["status"] == status


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2012, "2012"),
        (1.0, "1.0"),
        (0, "0"),
        (0.00002, "0.00002"),
        (-2.5e-7, "-2.5e-7"),
        (1e16, "10000000000000000"),
        (float("nan"), None),
        (False, "false"),
        (["a", None, 2], "a; 2"),
        ("x \ud83d", "x \ufffd"),
        ([{"a": 1}], None),
        (" ", None),
    ],
)
def test_json_values(desk, value, text):
    desk.site.routes["/a"] = {"text": value, "title": "present"}
    record = desk.verify(ref())["a"]
    assert (record["fields"]["text"] if record["status"] == "RETRIEVED" else None) == text


def test_an_empty_field_does_not_hide_a_mismatch(desk):
    desk.site.routes["/a"] = {"text": FERRY}
    assert desk.verify(ref(asserts=[WRONG, {"field": "title", "contains": "minutes"}]))["a"]["status"] == "MISMATCH"


def test_paywall_is_not_a_mismatch(desk):
    desk.site.routes["/a"] = "<main>The harbour board met on Monday. Subscribe to continue reading.</main>"
    record = desk.verify(ref(source="site", asserts={"contains": "a vessel was condemned"}))["a"]
    assert (record["status"], record["errorKind"]) == ("FAILED", "paywall")
    assert desk.verify(ref(source="site", asserts={"contains": "board met on Monday"}))["a"]["status"] == "VERIFIED"
    assert (
        desk.verify(ref(source="site", asserts={"contains": "harbour board met on Friday"}))["a"]["status"]
        == "MISMATCH"
    )


@pytest.mark.parametrize(
    ("spec", "text"),
    [
        ({"regex": "<p>(.*?)</p>"}, "Closed."),
        ({"regex": "<p>(.*?)</p>", "all": True}, "Closed.; Ask at the quay."),
        ({"regex": "<p>(.*?)</p>", "longest": True}, "Ask at the quay."),
        ({"selector": "p", "longest": True, "_why": "a remark"}, "Ask at the quay."),
        ({"regex": "<!-- <p>(.*?)</p>"}, "Open on every day of the year."),
        ({"regex": "year.</p> -->(.*?)</p>"}, "Closed."),
    ],
)
def test_what_is_picked_from_a_page(desk, spec, text):
    desk.site.routes["/a"] = (
        '<!-- <p>Open on every day of the year.</p> --><p>Closed.</p><script>s = "<!--"</script><p>Ask at the quay.</p>'
    )
    site = providers(desk.site.base)["site"] | {"extract": [{"as": "text"} | spec], "notes": "Ours."}
    desk.write({"providers.json": {"site": site, "//": ["A remark."]}})
    assert desk.verify(ref(source="site"))["a"]["fields"] == {"text": text}
    assert desk.rules() == []


@pytest.mark.parametrize(
    ("entry", "rule"),
    [
        (ref(profile="numeric", asserts={"contains": "at most 4,200"}), "lossy-profile"),
        (ref(locator={"key": "a", "contains": "summer"}), "unused-locator"),
    ],
)
def test_a_pass_is_shown_with_its_entrys_warnings(desk, command, entry, rule):
    desk.manifest(entry)
    assert f"{rule}: " in command("verify", LOCAL, "--quiet")[1]
    assert desk.rules() == [rule]


def test_a_spare_locator_key_is_reported_only_where_an_optional_one_is_unset(desk):
    desk.manifest(
        ref(locator={"key": "a", "page": 12}),
        ref("b", "generic-html", locator={"url": desk.site.url("/a"), "css": "main"}),
        ref("c", "generic-html", locator={"url": desk.site.url("/a"), "edition": "x"}, crossCheck=BOOK),
    )
    assert desk.marks() == [("unused-locator", '"css"')]


def test_slow_pattern_is_tried_once_and_fails_only_its_references(desk, monkeypatch):
    monkeypatch.setattr(jsregex, "TIMEOUT_SECONDS", 0.05)
    desk.site.routes["/slow"] = "<p>" + "a" * 60 + "!</p>"
    slow = {"id": "slow", "source": "generic-html", "locator": {"url": desk.site.url("/slow"), "regex": "((?:a|aa)+)$"}}
    with mock.patch.object(jsregex, "captures", wraps=jsregex.captures) as captures:
        records = desk.verify(slow, slow | {"id": "again"}, ref())
    assert captures.call_count == 1
    assert all("timed out" in records[name]["error"] for name in ("slow", "again"))
    assert records["a"]["status"] == "RETRIEVED"


def test_one_fetch_for_each_url_and_none_to_loopback_unless_allowed(desk):
    refs = [ref(f"r{number}", locator={"key": "a"}) for number in range(5)]
    assert desk.verify(*refs, allow_private_network=False)["r0"]["errorKind"] == "refused-address"
    assert desk.site.paths == []
    desk.verify()
    assert desk.site.paths == ["/a"]


def test_headers_are_sent_but_not_published(desk):
    api = providers(desk.site.base)["api"] | {"headers": {"X-Key": "hush-hush", "Accept": "application/json"}}
    desk.write({"providers.json": {"api": api}})
    desk.verify(ref())
    assert desk.site.requests[0].headers["x-key"] == "hush-hush"
    assert b"hush-hush" not in b"".join(read_tree(desk.root / "verification").values())


@pytest.mark.parametrize(
    ("answer", "status", "rules"),
    [
        ({"text": "Item 4. " + FERRY}, "VERIFIED", []),
        ({"text": FERRY.replace("winter", "night")}, "VERIFIED", ["cross-check-differs"]),
        ({"text": FERRY.replace("not ", "")}, "MISMATCH", ["ref-mismatch"]),
        ({"text": FERRY.replace("4,200", "4,300")}, "MISMATCH", ["ref-mismatch"]),
        (
            {"text": "The harbour board thanked the lighthouse keepers for their long years of work."},
            "MISMATCH",
            ["ref-mismatch"],
        ),
        ({"text": "old ferry"}, "RETRIEVED", ["cross-check-inconclusive"]),
        (redirect("/a"), "RETRIEVED", ["cross-check-inconclusive"]),
        ({"text": ""}, "FAILED", ["ref-failed"]),
        (reply("", status=503), "FAILED", ["ref-failed"]),
    ],
)
def test_cross_check_by_provider(desk, answer, status, rules):
    desk.site.routes["/b"] = answer
    assert desk.verify(ref(asserts=FIT, crossCheck=second()))["a"]["status"] == status
    assert desk.rules() == rules


@pytest.mark.parametrize(
    ("answer", "verdict", "status"),
    [
        (book("other", f"<p>Item 4. {FERRY}</p>"), "INDEPENDENT-CONFIRM", "VERIFIED"),
        (book(FERRY.replace("not ", "")), "NOT-FOUND-IN-INDEPENDENT-SOURCE", "MISMATCH"),
        (book(FERRY[:50], FERRY[50:]), "NOT-FOUND-IN-INDEPENDENT-SOURCE", "MISMATCH"),
        (book(*[FERRY] * 6), "AMBIGUOUS", "RETRIEVED"),
        (book(), "UNAVAILABLE", "FAILED"),
        ({"items": [{"n": 1, "words": FERRY}]}, "UNAVAILABLE", "FAILED"),
        ({"items": [{"number": 1, "body": FERRY}]}, "UNAVAILABLE", "FAILED"),
        ("<p>Maintenance</p>", "UNAVAILABLE", "FAILED"),
        (reply("", status=500), "UNAVAILABLE", "FAILED"),
    ],
)
def test_cross_check_by_corpus(desk, answer, verdict, status):
    desk.site.routes["/book"] = answer
    record = desk.verify(ref(asserts=FIT, crossCheck=BOOK))["a"]
    assert (record["crossCheck"]["verdict"], record["status"]) == (verdict, status)
    assert "record-tampered" not in desk.rules()


def test_short_probe_is_inconclusive(desk):
    desk.site.routes["/book"] = book("Harbour minutes")
    record = desk.verify(ref(asserts=FIT, crossCheck=BOOK | {"field": "title"}))["a"]
    assert (record["crossCheck"]["verdict"], record["status"]) == ("INCONCLUSIVE", "RETRIEVED")


def test_outage_of_the_second_source_does_not_hide_a_mismatch(desk):
    assert desk.verify(ref(asserts=WRONG, crossCheck=second("gone")))["a"]["status"] == "MISMATCH"


def test_corpus_cache(desk):
    desk.site.routes["/book"] = {"items": [{"n": 1, "body": FERRY, "gloss": "Something else that is long enough."}]}
    refs = [ref(f"r{number}", locator={"key": "a"}, crossCheck=BOOK) for number in range(4)]
    first = desk.verify(*refs)["r0"]["crossCheck"]
    assert (desk.verify()["r0"]["crossCheck"], desk.site.paths.count("/book")) == (first, 1)

    (index,) = (
        os.path.join(folder, name) for folder, _, names in os.walk(os.environ["XDG_CACHE_HOME"]) for name in names
    )
    with open(index, "a", encoding="utf-8") as file:
        file.write(f'{{"id": 99, "text": "{FERRY}"}}\n')
    assert (desk.verify()["r0"]["crossCheck"]["matchedIds"], desk.site.paths.count("/book")) == ([1], 2)

    other_text = {"via": "corpus", "corpus": providers(desk.site.base)["book"] | {"text": "gloss"}}
    assert desk.verify(ref(crossCheck=other_text))["a"]["status"] == "MISMATCH"
    desk.site.routes["/book"] = reply("", status=404)
    assert desk.verify(*refs, rebuild_corpus=True)["r0"]["status"] == "FAILED"


def test_only_keeps_the_other_records_as_they_are(desk):
    desk.verify(ref("b"), ref("a"))
    forged = desk.read()
    forged["records"][0]["status"] = "VERIFIED"
    desk.write({RECORDS: forged})
    assert list(desk.verify(only=["a"])) == ["b", "a"]
    assert desk.read()["records"][0] == forged["records"][0]
    assert (desk.written.kept, desk.written.kept_failing) == (1, 1)
    assert "- b: UNTRUSTED" in (desk.root / "verification/records.md").read_text(encoding="utf-8")
    assert desk.rules() == ["record-tampered"]


def test_only_keeps_the_definition_that_kept_records_used(desk):
    desk.verify(ref("a"), ref("b", locator={"key": "a"}))
    api = providers(desk.site.base)["api"]
    changed = api | {"extract": [{"as": "text", "path": "title"}]}
    desk.write({"providers.json": {"api": changed}})
    desk.verify(only=["a"])
    assert list(desk.read()["providers"].values()) == [changed, api]
    assert [(each.rule, each.subject) for each in desk.findings()] == [("stale-record", "b")]


def test_damaged_records_stop_only_a_partial_run(desk):
    desk.write({RECORDS: "<<<<<<< ours\n"})
    with pytest.raises(UserError, match="damaged"):
        desk.verify(ref(), only=["a"])
    assert desk.verify()["a"]["status"] == "RETRIEVED"


def test_changed_text_is_noticed(desk):
    desk.verify(ref())
    desk.site.routes["/a"]["text"] = FERRY.replace("4,200", "over 5,000").replace("not ", "")
    (change,) = desk.verify()["a"]["changes"]
    assert (
        change["diff"]
        == "harbour board counted [-4,200-]{+over 5,000+} crossings in March … old ferry is [-not-] fit for winter"
    )
    assert "changes" not in desk.verify()["a"]


def test_entry_with_an_error_fails_and_is_stale_once_mended(desk):
    records = desk.verify(ref(asserts={"contain": "summer"}), ref("b", locator={"key": "a"}), {"id": "c", "locator": 4})
    assert [record["status"] for record in records.values()] == ["FAILED", "RETRIEVED", "FAILED"]
    assert 'Did you mean "contains"' in records["a"]["error"]
    assert set(desk.rules()) == {"invalid-ref"}
    desk.manifest(ref(asserts=FIT))
    assert "stale-record" in desk.rules()


@pytest.mark.parametrize(
    ("files", "words", "complaint"),
    [
        ({"refs.json": '{"refs": [{"id": "a", "source": "api",]}'}, [], "refs.json:1:"),
        ({"refs.json": [ref(), ref()]}, [], "already used"),
        ({"refs.json": [ref(), ref()]}, ["--only", "a"], "already used"),
        ({"refs.json": [{"source": "api"}]}, [], 'lacks "id"'),
        ({"refs.json": {"refs": []}}, [], "no references"),
        ({"refs.json": {"refs": [ref()], "more": [ref("b")]}}, [], "are not read"),
        ({"providers.json": '{"api": '}, [], "providers.json:1:"),
        ({}, ["--only", "a,aa"], 'Did you mean "a"'),
        ({}, ["--only", ","], "at least one"),
        ({}, ["--providers", "none.json"], "does not exist"),
        ({}, ["--refs", "none.json"], "does not exist"),
        ({}, ["--out", "refs.json"], "cannot be made"),
    ],
)
def test_refusal_leaves_the_records(desk, command, files, words, complaint):
    desk.verify(ref())
    desk.write(files)
    before = read_tree(desk.root)
    status, _, error = command("verify", LOCAL, *words)
    assert (status, read_tree(desk.root)) == (2, before)
    assert complaint in error


def test_records_are_not_written_through_a_link(desk, command, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (desk.root / "verification").symlink_to(elsewhere)
    desk.manifest(ref())
    assert command("verify", LOCAL)[0] == 2
    assert not list(elsewhere.iterdir())


def test_command_line(desk, command):
    desk.write({"provlsp.toml": 'contact = "desk@example.org"\n'})
    desk.manifest(ref(asserts=FIT), ref("b", locator={"key": "a"}, asserts=WRONG))
    status, output, _ = command("verify", LOCAL, "--quiet", "--no-curl-fallback")
    assert status == 1
    assert output.startswith("MISMATCH   b\n")
    assert '"not" is left out' in output
    assert "desk@example.org" in desk.site.requests[0].headers["user-agent"]
    status, output, _ = command("verify", LOCAL, "--only", "a")
    assert status == 0
    assert "Kept 1 earlier record, of which 1 does not pass." in output


def test_readable_records_give_the_time_as_it_is(desk):
    record = desk.verify(ref())["a"]
    assert f"- Fetched: {record['fetchedUtc']}" in (desk.root / "verification/records.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("text", ["Access Denied", "Why does it print [object Object]?"])
def test_a_title_is_not_taken_for_an_error(desk, text):
    desk.site.routes["/a"] = {"text": text}
    assert desk.verify(ref(asserts={"equals": text}))["a"]["status"] == "VERIFIED"
    assert desk.rules() == []


def test_users_text_stays_text(desk, command):
    desk.site.routes["/a"] = reply(
        b'{"text": "&lt;img src=x&gt; [go](javascript:x) \\u001b[2J # end"}', "application/json"
    )
    desk.manifest(ref(label="<b>bold</b>\n# heading", asserts={"contains": "[go](javascript:x) ends"}))
    assert "\x1b" not in command("verify", LOCAL)[1]
    page = (desk.root / "verification/records.md").read_text(encoding="utf-8")
    html = mistune.create_markdown(escape=False)(page)
    assert not any(markup in html for markup in ("<img", "<b>", 'href="javascript', "<h1>heading"))
    assert page.rpartition("\n## ")[2].startswith("What these records do not establish")


@pytest.mark.parametrize("content_type", ["text/html", "text/plain"])
def test_endless_nesting_costs_one_reference(desk, content_type):
    desk.site.routes["/deep"] = reply("<main>" + "<div>" * 200_000 + "x", content_type)
    assert [record["status"] for record in desk.verify(ref("deep", "site"), ref()).values()] == ["FAILED", "RETRIEVED"]


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_interrupt_leaves_the_records_as_they_were(desk):
    desk.verify(ref())
    desk.manifest(ref(), ref("slow"))
    asked, before = threading.Event(), read_tree(desk.root)
    desk.site.routes["/slow"] = lambda request: asked.set() or hang()
    # A test run in the background would pass on its own deafness to the signal.
    listening = (
        "import signal; signal.signal(2, signal.default_int_handler); import provlsp.cli.main as m; exit(m.main())"
    )
    with subprocess.Popen(
        [sys.executable, "-c", listening, "verify", LOCAL], cwd=desk.root, stderr=subprocess.PIPE
    ) as process:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b"provlsp: interrupted.\n"
    assert (process.returncode, read_tree(desk.root)) == (130, before)
