"""Check every verified document, library, manifest and pack under the paths, offline. A file stands for its project.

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
from provlsp.operations import check as checking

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
    result = checking.check(workspace, paths, fix=fix and not diff, strict=strict)
    if result.fixed and result.fixed.applied:
        fixes, files = counted(result.fixed.applied, "fix", "fixes"), counted(len(result.fixed.texts), "file")
        print(f"Applied {fixes} to {files}.", file=sys.stderr)
    if diff:
        _show_diff(workspace, result.results)
    else:
        sys.stdout.write(render(result.results, output))
    if os.environ.get("PROVLSP_DEBUG"):
        sys.stderr.writelines(result.results.tracebacks)
    return 0 if result.ok else 1


def render(results: Results, output: str) -> str:
    text: str = import_module(f"provlsp.{'cli.formats' if output == 'text' else 'output'}.{output}").render(results)
    return text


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
