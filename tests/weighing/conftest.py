import os

from tests.documents.conftest import site

__all__ = ["site"]

# Each test has a cache of its own, and the model should be downloaded once.
os.environ.setdefault("HF_HOME", os.path.expanduser("~/.cache/huggingface"))
