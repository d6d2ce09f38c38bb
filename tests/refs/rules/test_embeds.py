import pytest

from tests.refs.desk import FERRY, RECORDS, ref


@pytest.fixture(autouse=True)
def _verified(desk):
    same = {"locator": {"key": "a"}}
    desk.site.routes["/v1.2"] = {"text": "Un café à 5 mW", "title": ""}
    desk.verify(ref(), ref("v1.2"), ref("v1", **same))


@pytest.mark.parametrize(
    ("embeds", "marks"),
    [
        ({"a": FERRY, "a.text": FERRY, "v1.title": "Harbour\n minutes", "v1.2": "Un cafe\u0301 à 5 mW"}, []),
        ({"v1.2.text": "Un café à 5 MW"}, [("embed-drift", '"Un café à 5 MW"')]),
        ({"a.title": "Harbour"}, [("embed-drift", '"Harbour"')]),
        ({"a.title": ""}, [("embed-drift", '""')]),
        ({"v1.2.title": ""}, [("unknown-embed", '"v1.2.title"')]),
        ({"a.": FERRY}, [("unknown-embed", '"a."')]),
        ({"b": FERRY}, [("unknown-embed", '"b"')]),
        ({"a": 4}, [("invalid-embed", "4")]),
        ([], [("invalid-embed", "[]")]),
    ],
)
def test_check_and_qa_records_agree(desk, command, embeds, marks):
    desk.write({"embeds.json": embeds})
    assert desk.marks() == marks
    assert command("qa-records", "--embeds", "embeds.json")[0] == bool(marks)


def test_fixes(desk):
    desk.write({"embeds.json": {"a.titel": "Harbor minutes"}})
    for title in ('Change to "a.title"', "Use the verified string"):
        (fix,) = desk.findings()[0].fixes
        assert (fix.title, fix.safe) == (title, False)
        desk.apply(fix)
    assert (desk.read("embeds.json"), desk.rules()) == ({"a.title": "Harbour minutes"}, [])


def test_embed_of_a_stale_or_unverified_reference_is_not_counted(desk):
    desk.write({"embeds.json": {"a": FERRY, "new": FERRY}})
    desk.manifest(ref(locator={"key": "b"}), ref("new"))
    assert {"stale-record", "unknown-embed"} <= set(desk.rules())
    assert desk.checked().counts["matching_embeds"] == 0


@pytest.mark.parametrize(
    ("published", "flags", "status"),
    [
        ("the old ferry", ["--allow-partial"], 0),
        ("200 crossings", ["--allow-partial"], 1),
        ("", ["--allow-partial"], 1),
        (FERRY + " Nor safe.", ["--allow-partial"], 1),
        (FERRY.upper(), ["--profile", "unicode"], 0),
        (FERRY[:40], ["--profile", "unicode"], 1),
    ],
)
def test_leniency(desk, command, published, flags, status):
    desk.write({"embeds.json": {"a": published}})
    assert command("qa-records", "--embeds", "embeds.json", *flags)[0] == status


def test_allow_failed_excuses_only_outages(desk, command):
    desk.verify(ref(), ref("gone"))
    assert command("qa-records")[0] == 1
    status, output, _ = command("qa-records", "--allow-failed")
    assert (status, "warning[ref-failed] gone" in output) == (0, True)
    desk.write({"embeds.json": {"gone": ""}})
    assert command("qa-records", "--allow-failed", "--embeds", "embeds.json")[0] == 1
    desk.verify(ref(asserts={"contain": "summer"}))
    assert command("qa-records", "--allow-failed")[0] == 1


def test_search_and_replace_of_a_status_is_a_failure_and_broken_json_is_unreadable(desk, command):
    desk.verify(ref(asserts={"contains": "ferry"}), ref("b", locator={"key": "a"}, asserts={"contains": "summer"}))
    text = (desk.root / RECORDS).read_text(encoding="utf-8")
    desk.write({RECORDS: text.replace("MISMATCH", "VERIFIED")})
    assert (command("qa-records")[0], command("embed", "b")[:2]) == (1, (1, ""))
    desk.write({RECORDS: text[:200]})
    assert (command("qa-records")[0], command("embed", "a")[0]) == (2, 2)


def test_embed_prints_only_what_passes(desk, command):
    assert command("embed", "v1.2") == (0, "Un café à 5 mW\n", "")
    assert command("embed", "v1.title")[1] == "Harbour minutes\n"
    assert [command("embed", key)[:2] for key in ("nobody", "v1.2.title")] == [(2, "")] * 2
    records = desk.verify(ref(), ref("gone"), ref("b", locator={"key": "a"}, asserts={"contains": "summer"}))
    records["a"]["fields"]["text"] = "Edited."
    desk.write({RECORDS: list(records.values())})
    assert [command("embed", key)[:2] for key in records] == [(1, "")] * 3


@pytest.mark.parametrize(
    ("entry", "rule"),
    [(ref(locator={"key": "b"}), "stale-record"), (ref(asserts={"contains": "summer"}), "ref-mismatch")],
)
def test_record_that_its_manifest_left_behind(desk, command, entry, rule):
    desk.manifest(entry)
    assert command("embed", "a")[:2] == (1, "")
    status, output, _ = command("qa-records")
    assert (status, f"warning[{rule}] a: refs.json changed" in output) == (0, True)
    (desk.root / "refs.json").unlink()
    assert command("embed", "a") == (0, FERRY + "\n", "")


def test_embed_of_a_built_in_provider_that_the_run_replaced(desk, command):
    desk.write({"mine.json": {"sunnah": desk.read("providers.json")["api"]}})
    desk.manifest(ref(source="sunnah", locator={"key": "a", "path": "x:1"}))
    command("verify", "--providers", "mine.json", "--allow-private-network")
    assert command("embed", "a") == (0, FERRY + "\n", "")
