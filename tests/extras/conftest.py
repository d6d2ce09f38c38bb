import os

from tests.sources.conftest import other, site

__all__ = ["other", "site"]

# Each test has a cache of its own, and the model should be downloaded once.
os.environ.setdefault("HF_HOME", os.path.expanduser("~/.cache/huggingface"))
