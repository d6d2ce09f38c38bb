import json

import pytest

from tests.refs.desk import FERRY, book, providers

LOCAL = "--allow-private-network"
PROBE = "the old ferry is not fit"


@pytest.fixture(autouse=True)
def _corpus(desk):
    desk.site.routes |= {"/book": book("Nothing about boats at all.", FERRY), "/de/2": book(FERRY)}
    desk.write({"spec.json": providers(desk.site.base)["book"] | {"url": desk.site.url("/{lang}/{part}")}})


def test_build_then_query_and_find_without_another_download(desk, command):
    index = command("content-index", "build", "--corpus", "book", LOCAL)[1].splitlines()[0].removeprefix("index: ")
    desk.write({"probe.txt": (PROBE + "\r\n").encode("utf-16")})
    assert command("content-index", "query", "--index", index, "--probe", "@probe.txt")[:2] == (0, "id=2\n")
    assert command("content-index", "find", "--corpus", "book", "--probe", PROBE, LOCAL)[:2] == (0, "id=2\n")
    assert command("content-index", "find", "--corpus", "book", "--probe", "the old ferry is fit for", LOCAL)[:2] == (
        1,
        "",
    )
    assert desk.site.paths == ["/book"]
    command("content-index", "build", "--corpus", "book", "--rebuild", LOCAL)
    assert desk.site.paths == ["/book"] * 2


def test_cache_does_not_get_round_the_address_guard(command):
    command("content-index", "build", "--corpus", "book", LOCAL)
    assert command("content-index", "find", "--corpus", "book", "--probe", PROBE)[:2] == (2, "")


@pytest.mark.parametrize(
    "words",
    [
        ["lang=de", "part=2", "--probe", PROBE],
        ["--locator", "lang=de", "part=2", "--probe", PROBE],
        ["--probe", "old ferry", "--locator", "lang=de", "--min", "5", "part=2"],
    ],
)
def test_locator_spellings(command, words):
    assert command("content-index", "find", "--corpus", "spec.json", LOCAL, *words)[:2] == (0, "id=1\n")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["find", "--corpus", "book", "--probe", "ferry"], "fewer than 20"),
        (["find", "--corpus", "spec.json", "lang=fr", "part=2", "--probe", PROBE], "HTTP 404"),
        (["build", "--corpus", "spec.json", "lang=de"], "part=VALUE"),
        (["build", "--corpus", "spec.json", "de"], "KEY=VALUE"),
        (["build", "--corpus", "providers.json"], "providers.json:"),
        (["build", "--corpus", "boook"], "no corpus"),
        (["query", "--index", "spec.json", "--probe", PROBE], "not a content index"),
        (["frobnicate"], "invalid choice"),
    ],
)
def test_could_not_look_is_not_no_hit(command, words, complaint):
    status, output, error = command("content-index", *words, LOCAL)
    assert (status, output) == (2, "")
    assert complaint in error


def test_index_of_verification_agent_and_boilerplate(desk, command):
    rows = [{"id": number, "norm": FERRY.lower()} | ({"text": FERRY} if number else {}) for number in range(6)]
    desk.write({"old.jsonl": "".join(json.dumps(row) + "\n" for row in rows)})
    status, output, error = command("content-index", "query", "--index", "old.jsonl", "--probe", PROBE)
    assert (status, output.count("id="), "boilerplate" in error) == (0, 6, True)
