"""Write a project to disk and run the command on it."""

import json
import subprocess
import sys
from pathlib import Path

COMMAND = [sys.executable, "-m", "provlsp"]
REPOSITORY = Path(__file__).parents[2]


def write_files(root, files):
    """`files` maps relative paths to text, bytes, or a value to store as JSON."""
    for name, content in files.items():
        data = content if isinstance(content, str | bytes) else json.dumps(content, indent=2, ensure_ascii=False)
        target = Path(root, name)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data if isinstance(data, bytes) else data.encode())


def read_tree(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in Path(root).rglob("*") if path.is_file()}


def provlsp(root, *arguments, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=root,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def check_json(root, *arguments):
    return json.loads(provlsp(root, "check", "--format", "json", *arguments).stdout)
