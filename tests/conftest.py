import os
import signal
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# No test may ask an outside service. Those that need one name a loopback server in its place.
os.environ["PROVLSP_SERVICES"] = "none"
FENCE = str(Path(__file__).parent / "support" / "fence")
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [FENCE, os.environ.get("PYTHONPATH")]))
import_module("tests.support.fence.sitecustomize")
# A shell starts a background job with Ctrl-C ignored, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.register_profile("fuzz", settings.get_profile("quick"), max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def _own_surroundings(tmp_path_factory, monkeypatch):
    """No test sees the user's cache, colours or proxy."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name in ("FORCE_COLOR", "NO_COLOR"):
            monkeypatch.delenv(name)
