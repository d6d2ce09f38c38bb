"""A program that runs a project's commands with a job of its own."""

import shutil
import time

from provlsp.core.jobs import Outcome

from provlsp.cards import commands
from provlsp.core.edits import write_changes
from provlsp.core.files import Files
from provlsp.core.project import Context
from provlsp.core.settings import Settings
from provlsp.engine.workspace import Workspace
from provlsp.library import jobs
from tests.support.library import HEADER, LEDGER, SENTENCE
from tests.support.project import REPOSITORY, write_files
from tests.support.web import serve


class Job:
    path, allow_private_network, client_prompts = None, True, False

    def __init__(self):
        self.context, self.asked = self.latest(), []

    def latest(self):
        return Context(Files(), Settings(), time.time(), lambda _: {})

    def progress(self, done, total, message=""):
        pass

    async def choose(self, question, options):
        self.asked.append(list(options))
        return 0

    async def apply(self, fix):
        write_changes(fix.changes)


async def test_a_library(tmp_path):
    write_files(tmp_path, {LEDGER: HEADER})
    [library] = Workspace.of_paths([str(tmp_path)]).projects
    with serve({"/": f"<p>{SENTENCE}</p>"}) as site:
        claim = {"id": "CLAIM-A", "url": site.url(), "quote": "dry summer", "statement": "Low.", "domain": "Water"}
        captured = await library.run("provlsp.capture", claim, Job())
        refetched = await jobs.refetch(library.layout, {}, Job())
    assert isinstance(captured, Outcome)
    assert (captured.ok, captured.data) == (True, {"id": "CLAIM-A", "excerpt": SENTENCE})
    assert (refetched.ok, list(refetched.observations)) == (True, [captured.report])


async def test_a_pack(tmp_path):
    shutil.copytree(REPOSITORY / "fixtures/pack", tmp_path, dirs_exist_ok=True)
    [pack], job = Workspace.of_paths([str(tmp_path)]).projects, Job()
    proposal = await commands.pick_proposal(pack.layout, job)
    applied = await commands.apply(pack.layout, proposal, job, confirmed=False)
    assert (applied.ok, applied.report, job.asked) == (True, pack.layout.overrides, [["Apply"]])
    assert (await commands.rebuild(pack.layout, Job(), confirmed=True)).data["changed"]
    assert (await pack.run("provlsp.audit", {}, Job())).data["totals"]["cards_scanned"] == 5
