"""Checks documents against the sources that they cite. Only what `__all__` lists is public; it is imported on use."""

from provlsp import _compat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from provlsp.api.checking import check, check_async
    from provlsp.api.results import CheckResult, Citation, Finding, Quote, Source, Support, VerifyResult
    from provlsp.api.verifying import Pages, verify, verify_async, verify_text, verify_text_async
    from provlsp.core.errors import UserError

__version__ = "0.1.0"
__all__ = [
    "CheckResult",
    "Citation",
    "Finding",
    "Pages",
    "Quote",
    "Source",
    "Support",
    "UserError",
    "VerifyResult",
    "check",
    "check_async",
    "verify",
    "verify_async",
    "verify_text",
    "verify_text_async",
]

_compat.install()

# Hidden from type checkers, which would take any misspelt name for one that it serves.
if not TYPE_CHECKING:

    def __getattr__(name):
        from importlib import import_module

        for home in ("core.errors", "api.results", "api.checking", "api.verifying") if name in __all__ else ():
            if hasattr(module := import_module(f"provlsp.{home}"), name):
                return getattr(module, name)
        raise AttributeError(f"module 'provlsp' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
