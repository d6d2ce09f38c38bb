"""Keeps research evidence honest while it is written."""

from provlsp import _compat

__version__ = "0.1.0"

_compat.install()
