"""Check every library, manifest and pack under the paths. A file stands for its project. Nothing is fetched.

Exit status: 0 without errors; 1 with an error (or, with --strict, a warning); 2 if there was nothing to check.
"""

from __future__ import annotations

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from provlsp.core.errors import UserError
from provlsp.core.wording import counted
from provlsp.engine.results import Results
from provlsp.engine.workspace import Workspace

if TYPE_CHECKING:
    import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="folders or files (default: .)")
    parser.add_argument("--format", choices=["text", "json", "sarif", "github"], default="text", help="default: text")
    parser.add_argument("--fix", action="store_true", help="apply the fixes that change form and never evidence")
    parser.add_argument("--diff", action="store_true", help="show what --fix would change, and write nothing")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def run(args: argparse.Namespace) -> int:
    return check(args.paths, output=args.format, fix=args.fix, diff=args.diff, strict=args.strict)


def check(
    paths: list[str], *, output: str = "text", fix: bool = False, diff: bool = False, strict: bool = False
) -> int:
    if diff and output != "text":
        raise UserError("--diff prints a patch. Leave out --format.")
    paths = paths or ["."]
    workspace = Workspace.of_paths(paths)
    results = check_something(workspace, paths)
    if diff:
        _show_diff(workspace, results)
    else:
        if fix:
            results = _fix(workspace, results)
        sys.stdout.write(render(results, output))
    if os.environ.get("PROVLSP_DEBUG"):
        sys.stderr.writelines(results.tracebacks)
    return 1 if results.fails(strict=strict) else 0


def render(results: Results, output: str) -> str:
    text: str = import_module(f"provlsp.{'cli.formats' if output == 'text' else 'output'}.{output}").render(results)
    return text


def check_something(workspace: Workspace, paths: list[str]) -> Results:
    results = workspace.check()
    if not results.projects:
        causes = [*results.not_checked, *(finding.message for finding in results.findings)]
        place = "this folder" if paths == ["."] else ", ".join(paths)
        is_json = any(path.lower().endswith(".json") for path in paths)
        advice = "A manifest must be named refs.json." if is_json else "Start a library with provlsp init."
        raise UserError(
            f"nothing to check in {place}: no sources.md with a claim table, refs.json or "
            "evidence/source-cards that is not ignored. "
            f"{causes[0] if causes else advice}"
        )
    return results


def _fix(workspace: Workspace, results: Results) -> Results:
    from provlsp.engine.fixing import fix_safely, write_fixed

    fixed = fix_safely(workspace, results)
    write_fixed(fixed.texts)
    if fixed.applied:
        print(
            f"Applied {counted(fixed.applied, 'fix', 'fixes')} to {counted(len(fixed.texts), 'file')}.", file=sys.stderr
        )
    return fixed.results


def _show_diff(workspace: Workspace, results: Results) -> None:
    from provlsp.cli.formats.patch import render_patch
    from provlsp.engine.fixing import fix_safely
    from provlsp.output.summary import totals_line

    fixed = fix_safely(workspace, results)
    sys.stdout.write(render_patch(fixed.texts))
    print(
        f"--fix would apply {counted(fixed.applied, 'fix', 'fixes')}. As it stands: {totals_line(results)}",
        file=sys.stderr,
    )
