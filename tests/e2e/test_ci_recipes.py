"""The action, the workflow and the pre-commit hook that docs/ci.md gives, run by the real tools."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.conftest import FENCE
from tests.report import samples
from tests.report.samples import PAGES, RIDERS, receipt_path, reference
from tests.support.project import REPOSITORY, write_files
from tests.support.repository import commit_all, git
from tests.support.web import serve

WORKFLOW = (REPOSITORY / "docs" / "examples" / "evidence.yml").read_text(encoding="utf-8")
ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_bytes())
STEPS = {step.get("name"): step for step in ACTION["runs"]["steps"]}


def run(folder, *command, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600, check=False
    )  # fmt: skip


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


def copy_of_provlsp(folder):
    shutil.copytree(REPOSITORY / "server", folder / "server", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(REPOSITORY / name, folder)
    return folder


def test_actionlint_accepts_the_workflow_and_the_action(tmp_path):
    """It reads only the metadata of an action, so the steps and the defaults are also given to it as a workflow."""
    path = os.pathsep.join([os.path.join(os.environ.get("PROVLSP_E2E_EDITORS", ""), "bin"), os.environ["PATH"]])
    actionlint = shutil.which("actionlint", path=path) or pytest.fail(
        "actionlint is missing. Install it from conda-forge."
    )
    inputs = {name: {"type": "string", **each} for name, each in ACTION["inputs"].items()}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    workflows = {
        "example": WORKFLOW,
        "local": WORKFLOW.replace("OWNER/provlsp@TAG_OR_COMMIT", "./"),
        "steps": yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"gate": job}}),
    }
    shutil.copy(REPOSITORY / "action.yml", tmp_path)
    commit_all(tmp_path, {f".github/workflows/{name}.yml": text for name, text in workflows.items()})
    done = run(tmp_path, actionlint, PATH=path)
    assert (done.returncode, done.stdout) == (0, "")


def test_no_input_is_written_into_a_script():
    assert not [step for step in STEPS.values() if "${{" in step.get("run", "")]


def test_the_action_installs_provlsp_and_gates_a_pull_request(project, site, tmp_path):
    """The package's dependencies come from the package index."""
    summary, action = tmp_path / "summary.md", copy_of_provlsp(tmp_path / "action")

    def step(name, **inputs):
        given = {key: each["default"] for key, each in ACTION["inputs"].items()}
        given |= {"base": "", "allow-private-network": "true", "python-path": sys.executable, **inputs}
        variables = {key: given[re.search(r"([\w-]+) }}", value)[1]] for key, value in STEPS[name]["env"].items()}
        runner = {"RUNNER_TEMP": tmp_path, "GITHUB_ACTION_PATH": action, "GITHUB_STEP_SUMMARY": summary}
        summary.write_text("")
        script = ("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[name]["run"])
        return run(project, *script, **variables, **runner, PYTHONPATH=FENCE)

    write_files(project, {"venv.py": "raise SystemExit('The checkout was imported.')"})
    done = step("Install provlsp")
    assert done.returncode == 0, done.stdout
    done = step("Run the gate", base="main", strict="true")
    assert done.returncode == 0, done.stdout
    assert summary.read_text(encoding="utf-8").startswith("## Evidence: passed")

    git(project, "switch", "-c", "topic")
    commit_all(project, {"a paper/refs.json": {"refs": [reference("riders", site.url("/tram"), "passengers")]}})
    done = step("Run the gate", base="main", paths="a paper\nsecond study\n")
    assert done.returncode == 1
    assert "::error title=provlsp (evidence-weakened),file=a paper/refs.json" in done.stdout
    assert "### Evidence weakened" in summary.read_text(encoding="utf-8")
    assert step("Run the gate", base="main", paths="second study").returncode == 0

    site.routes["/tram"] = PAGES["/tram"].replace("3,100", "1,300")
    assert step("Run the gate").returncode == 1
    assert summary.read_text(encoding="utf-8").count("1,300") == 2

    for wrong in ({"strict": "yes"}, {"base": "$(touch made)"}, {"paths": "--help"}, {"paths": "`touch made`"}):
        assert step("Run the gate", **wrong).returncode == 2
    assert not (project / "made").exists()


def test_the_hook_fails_a_commit_that_only_deletes_a_receipt(project, tmp_path):
    """pre-commit installs the hook from a git repository, with its dependencies from the package index."""
    hooks = copy_of_provlsp(tmp_path / "provlsp")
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
