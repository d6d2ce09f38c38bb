"""The workflow and the pre-commit hook that docs/ci.md gives, run by the real tools."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.report import samples
from tests.report.samples import PAGES, RIDERS, receipt_path, reference
from tests.support.project import COMMAND, REPOSITORY, write_files
from tests.support.web import serve

WORKFLOW = REPOSITORY / "docs" / "examples" / "evidence.yml"
STEPS = {step.get("name"): step for step in yaml.safe_load(WORKFLOW.read_bytes())["jobs"]["evidence"]["steps"]}


def run(folder, *command, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600, check=False
    )  # fmt: skip


def commit_all(folder):
    author = ["-c", "user.name=Test", "-c", "user.email=test@tram.example", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], [*author, "commit", "-m", "Add the files"]):
        done = run(folder, "git", *words)
        assert done.returncode == 0, done.stdout


@pytest.fixture
def site():
    with serve(dict(PAGES)) as site:
        yield site


@pytest.fixture
def project(tmp_path, site):
    root = tmp_path / "project"
    for folder in (root, root / "second study"):
        samples.capture(folder, "CLAIM-TRAM-01", site.url("/tram"), RIDERS)
    write_files(root, {"a paper/refs.json": {"refs": [reference("riders", site.url("/tram"), "3,100 passengers")]}})
    commit_all(root)
    return root


def test_actionlint_accepts_the_workflow():
    path = os.pathsep.join([os.path.join(os.environ.get("PROVLSP_E2E_EDITORS", ""), "bin"), os.environ["PATH"]])
    actionlint = shutil.which("actionlint", path=path) or pytest.fail(
        "actionlint is missing. Install it from conda-forge."
    )
    done = run(REPOSITORY, actionlint, WORKFLOW, PATH=path)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_workflow_asks_for_its_address(tmp_path):
    done = run(tmp_path, "bash", "-ec", STEPS["Install provlsp"]["run"], PROVLSP_GIT_URL="")
    assert done.returncode != 0
    assert "Fill it in" in done.stdout


def test_the_workflows_steps_notice_a_changed_page(project, site, tmp_path):
    # The site is on loopback, which the commands that fetch refuse without their flag.
    wrapper = f"""provlsp() {{
        case $1 in refetch|verify) set -- "$@" --allow-private-network;; esac
        {shlex.join(COMMAND)} "$@"
    }}\n"""
    summary = tmp_path / "summary.md"
    scripts = [wrapper + step["run"] for step in STEPS.values() if "provlsp " in step.get("run", "")]

    def statuses():
        summary.write_text("")
        return [
            run(project, "bash", "-ec", each, GITHUB_STEP_SUMMARY=summary, RUNNER_TEMP=tmp_path).returncode
            for each in scripts
        ]

    assert statuses() == [0, 0, 0, 0]
    site.routes["/tram"] = PAGES["/tram"].replace("3,100", "1,300")
    assert statuses() == [1, 1, 1, 0]
    assert summary.read_text(encoding="utf-8").count("1,300") >= 2
    assert "MISMATCH" in (tmp_path / "evidence-report.html").read_text(encoding="utf-8")


def test_the_hook_fails_a_commit_that_only_deletes_a_receipt(project, tmp_path):
    """pre-commit installs the hook from a git repository, with its dependencies from the package index."""
    hooks = tmp_path / "provlsp"
    shutil.copytree(REPOSITORY / "server", hooks / "server", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(REPOSITORY / name, hooks)
    commit_all(hooks)
    revision = run(hooks, "git", "rev-parse", "HEAD").stdout.strip()
    config = {"repos": [{"repo": str(hooks), "rev": revision, "hooks": [{"id": "provlsp"}]}]}
    write_files(project, {".pre-commit-config.yaml": config})
    commit_all(project)

    def hook():
        return run(project, sys.executable, "-m", "pre_commit", "run", PRE_COMMIT_HOME=tmp_path / "home")

    done = hook()
    assert (done.returncode, "Passed" in done.stdout) == (0, True), done.stdout
    run(project, "git", "rm", receipt_path("CLAIM-TRAM-01"))
    done = hook()
    assert done.returncode == 1
    assert "missing-receipt" in done.stdout
