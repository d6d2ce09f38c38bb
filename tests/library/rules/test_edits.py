import random

from provlsp.core.files import Disk, Files
from provlsp.core.memo import memo_for
from provlsp.core.text import TextFile
from provlsp.engine.workspace import Workspace
from provlsp.library.model.snapshots import digest_of
from tests.support.library import HEADER, LEDGER, SENTENCE, lead, receipt, row
from tests.support.project import write_files

PAGE = f"The board met on Monday.\n{SENTENCE}\n"
BACKED = f"snapshot: sha256:{digest_of(PAGE)}\n"
FILES = {
    LEDGER: HEADER
    + row("CLAIM-1")
    + row("CLAIM-2")
    + row("CLAIM-3", statement='It says "not enough to last".')
    + lead(),
    "research/library/receipts/CLAIM-1.md": receipt(),
    "research/library/receipts/CLAIM-2.md": receipt() + BACKED,
    "research/library/receipts/CLAIM-3.md": receipt(result="saved by the user") + BACKED,
    f"research/library/snapshots/{digest_of(PAGE)}.txt": PAGE,
    "provlsp.toml": "[rules]\n",
}
SLIPS = [
    ("1,350", "1,530"),
    ("not enough", "enough"),
    ("OPENED", "UNVERIFIED"),
    ("CLAIM-2", "CLAIM-1"),
    ("It held 1,350 megalitres.", "Pelicans nested beside the spillway."),
    ("[rules]\n", '[rules]\nstatement-unsupported = "warning"\n'),
    ("| Claim ID", "\n| Claim ID"),
]


def outcome(root, disk, texts):
    files = Files(disk, {str(root / name): TextFile(str(root / name), text) for name, text in texts.items()})
    results = Workspace.of_paths([str(root)], files).check()
    findings = [(each.rule, each.location.source.path, each.location.start) for each in results.findings]
    return findings, results.not_checked, [(each.summary, each.counts) for each in results.projects]


def test_a_check_after_any_edits_and_saves_is_that_of_the_same_files_afresh(tmp_path):
    chance, disk, buffers, rules = random.Random(1), Disk(), {}, set()
    live, fresh = tmp_path / "live", tmp_path / "fresh"
    saved = dict(FILES)
    write_files(live, saved)
    for _ in range(300):
        name, (old, new) = chance.choice([*FILES, LEDGER]), chance.choice(SLIPS)
        text = FILES[name].replace(old, new, 1)
        if chance.random() < 0.3:
            saved[name] = text
            buffers.pop(name, None)
            write_files(live, {name: text})
            disk.forget([str(live / name)])
        else:
            buffers[name] = text
        write_files(fresh, saved | buffers)
        memo_for(str(fresh / LEDGER)).turn()
        expected = outcome(fresh, Disk(), {})
        rules |= {rule for rule, *_ in expected[0]}
        for _ in range(2):
            assert repr(outcome(live, disk, buffers)).replace("/live/", "/fresh/") == repr(expected)
    assert {"excerpt-not-on-page", "snapshot-damaged", "duplicate-id", "statement-unsupported"} <= rules
