"""A small `check` with a settings file."""

import sys
import tempfile

from tests.benchmarks.bench_library import READ_AND_SPLIT, write_library
from tests.benchmarks.measuring import PROVLSP, Row, beside
from tests.support.project import write_files

SETTINGS = {"one value": 'contact = "me@water.example"\n', "a rule's level": '[rules]\nshort-excerpt = "off"\n'}


def run():
    for name, settings in SETTINGS.items():
        with tempfile.TemporaryDirectory() as root:
            write_library(root, 25)
            write_files(root, {"provlsp.toml": settings})
            check, ratio = beside([PROVLSP, "check"], [sys.executable, "-c", READ_AND_SPLIT], root, pairs=41)
        work = f"`check` on 25 claims with settings ({name}), against reading and splitting"
        yield Row(work, "≤ 4×", f"{ratio:.1f}× ({check.seconds * 1000:.0f} ms)", ratio <= 4)
