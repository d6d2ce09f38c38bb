"""Real processes that apply a proposal and meet with an accident. Each returns the lines that should have landed."""

import resource
import signal
import subprocess
import sys

from tests.cards.packs import LEDGER, PROPOSAL, proposed
from tests.support.project import COMMAND, write_files

APPLY = ["audit", "--apply", "--from", PROPOSAL]
BATCH = 50


def _propose(root):
    write_files(root, {PROPOSAL: [proposed(new_publisher=f"Publisher {number}") for number in range(BATCH)]})


def _room_for_half_a_batch(root):
    """Past this size the system ends a write short, exactly as on a full disk."""
    size = (root / LEDGER).stat().st_size + BATCH * 100

    def limit():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit


def _after(preamble):
    return [sys.executable, "-B", "-c", f"{preamble}\nfrom provlsp.cli.main import main\nraise SystemExit(main())"]


def applies_at_once(root):
    _propose(root)
    # A slow disk holds each writer between its read and its rename for as long as the others need to get there.
    slow = _after("import os, time; sync = os.fsync; os.fsync = lambda file: (time.sleep(0.4), sync(file))")
    running = [subprocess.Popen([*slow, *APPLY], cwd=root, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [process.wait(120) for process in running] == [0] * 3
    return 3 * BATCH


def killed_in_the_middle_of_a_write(root):
    _propose(root)
    # Python ignores this signal; restored, it kills the process inside the write that passes the limit.
    mortal = _after("import signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)")
    done = subprocess.run([*mortal, *APPLY], cwd=root, preexec_fn=_room_for_half_a_batch(root), check=False)
    assert done.returncode == -signal.SIGXFSZ
    return 0


def killed_before_the_rename(root):
    _propose(root)
    doomed = _after("import os; os.replace = lambda *paths: os.kill(os.getpid(), 9)")
    assert subprocess.run([*doomed, *APPLY], cwd=root, check=False).returncode == -signal.SIGKILL
    return 0


def full_disk(root):
    _propose(root)
    command = [sys.executable, "-B", *COMMAND[1:], *APPLY]
    done = subprocess.run(command, cwd=root, preexec_fn=_room_for_half_a_batch(root), capture_output=True, check=False)
    assert (done.returncode, f"{LEDGER} cannot be written".encode() in done.stderr) == (2, True)
    assert not list(root.glob("evidence/.*"))
    return 0


ACCIDENTS = [applies_at_once, killed_in_the_middle_of_a_write, killed_before_the_rename, full_disk]
