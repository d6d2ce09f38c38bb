import asyncio
import pickle
import re
import subprocess
import sys

import pytest

import provlsp
from tests.support.agent import FALSE, PAGE, TRUE, draft
from tests.support.project import REPOSITORY, read_tree, write_files
from tests.support.web import hang, serve, trickle

LOCAL = {"allow_private_network": True}
MANUAL = (REPOSITORY / "docs/python.md").read_text("utf-8")


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with serve({"*": PAGE, "/slow": hang(), "/endless": trickle()}) as site:
        yield site


def test_the_manuals_examples_run_and_print_nothing(site, capfd):
    program = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL))
    program = program.replace("https://water.example", site.base)
    program = re.sub(r"(provlsp\.verify\w*\([^()]*)\)", r"\1, allow_private_network=True)", program)
    assert "://" not in program.replace(site.base, "")
    exec(program, {})
    assert site.paths == ["/report"] * 3
    assert capfd.readouterr() == ("", "")


def test_the_manual_has_every_public_name():
    for name in provlsp.__all__:
        assert getattr(provlsp, name).__module__.startswith("provlsp.")
        assert re.search(rf"[`.]{name}\b", MANUAL), name
    assert not hasattr(provlsp, "verfy")


def test_importing_is_cheap_and_check_needs_no_fetcher():
    script = "import sys, provlsp; print(*sys.modules); provlsp.check(); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=REPOSITORY / "fixtures/ferry", capture_output=True, check=True
    )
    imported, checked = (set(line.split()) for line in done.stdout.decode().splitlines())
    assert {name for name in imported if "provlsp." in name} == {"provlsp._compat", "provlsp._compat.moved"}
    assert not checked & {"asyncio", "httpx", "pydantic", "pygls", "mcp"}


async def test_both_forms_work_inside_an_event_loop(site, tmp_path):
    text = draft(site.url(), FALSE)
    plain, awaited = provlsp.verify_text(text, **LOCAL), await provlsp.verify_text_async(text, **LOCAL)
    assert (bool(plain), plain.findings) == (False, awaited.findings)
    assert not read_tree(tmp_path)
    citation = pickle.loads(pickle.dumps(plain)).citations[0]
    assert (citation.quotes[0].nearest, citation.sources[0].title) == (TRUE, "Water report")
    write_files(tmp_path, {"d.md": draft(site.url())})
    assert await provlsp.verify_async(tmp_path / "d.md", **LOCAL)
    assert (await provlsp.check_async([tmp_path])).counts["quotations_found"] == 1


async def test_a_cancel_stops_the_fetching_and_frees_the_pages(site):
    pages = provlsp.Pages()
    call = asyncio.create_task(provlsp.verify_text_async(draft(site.url("/endless")), pages=pages, **LOCAL))
    while not site.requests:
        await asyncio.sleep(0.02)
    call.cancel()
    assert await asyncio.to_thread(site.client_left.wait, 20)
    assert await provlsp.verify_text_async(draft(site.url()), pages=pages, **LOCAL)


async def test_a_hundred_reports_share_their_pages(site):
    pages = provlsp.Pages()
    reports = [draft(site.url(f"/{n % 5}"), FALSE if n % 3 else TRUE) for n in range(100)]
    results = await asyncio.gather(*(provlsp.verify_text_async(each, pages=pages, **LOCAL) for each in reports[:20]))
    results += [provlsp.verify_text(each, pages=pages, **LOCAL) for each in reports[20:]]
    assert [each.counts["quotations_changed"] for each in results] == [int(n % 3 > 0) for n in range(100)]
    assert sorted(site.paths) == [f"/{n}" for n in range(5)]


def test_the_guard_holds_and_its_remedy_is_pythons(site):
    result = provlsp.verify_text(draft(site.url()))
    assert (result.ok, site.requests) == (False, [])
    assert "allow_private_network=True" in result.findings[0].message


def test_a_wrong_call_says_what_is_wrong(site):
    for call, kind, said in (
        (provlsp.check, provlsp.UserError, "nothing to check"),
        (lambda: provlsp.check([]), provlsp.UserError, "No path"),
        (lambda: provlsp.verify("absent.md"), provlsp.UserError, "absent.md does not exist"),
        (lambda: provlsp.verify_text("", format="html"), provlsp.UserError, "not a format"),
        (lambda: provlsp.verify_text(b""), TypeError, "must be a str"),
        (lambda: provlsp.verify_text("", stirct=True), TypeError, "not an option"),
    ):
        with pytest.raises(kind, match=said):
            call()
