"""What went wrong, in a user's words, and whether another attempt could help."""

import os
import ssl
from collections.abc import Iterator
from http import HTTPStatus

import httpx

from provlsp.net.limits import Limits
from provlsp.net.outcome import FailureKind, FetchError

_PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524})


def status_error(status: int) -> FetchError:
    phrase = next((f" {known.phrase}" for known in HTTPStatus if known == status), "")
    reason = f"the server answered HTTP {status}{phrase}"
    return FetchError(FailureKind.HTTP_ERROR, reason, retry=status in _PASSING_STATUSES)


def transport_error(error: Exception, limits: Limits) -> FetchError:
    if isinstance(error, httpx.ConnectTimeout):
        reason = f"the connection timed out after {limits.connect_timeout:g} s"
        return FetchError(FailureKind.TIMEOUT, reason, retry=True)
    if isinstance(error, httpx.TimeoutException):
        reason = f"the request timed out: the server sent nothing for {limits.read_timeout:g} s"
        return FetchError(FailureKind.TIMEOUT, reason, retry=True)
    if isinstance(error, httpx.ProxyError):
        return FetchError(FailureKind.NETWORK, f"the proxy would not connect ({error})")
    detail = str(error) or "it was closed"
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            reason = f"the server's certificate is not trusted ({cause.verify_message.rstrip('.')})"
            return FetchError(FailureKind.NETWORK, f"{reason}. SSL_CERT_FILE names the authorities to trust")
        if isinstance(cause, ssl.SSLError):
            detail = f"TLS: {cause.reason or 'no handshake'}"
        elif isinstance(cause, OSError) and cause.errno and cause.errno > 0:
            detail = os.strerror(cause.errno)
    what = "no connection could be made" if isinstance(error, httpx.ConnectError) else "the connection broke"
    return FetchError(FailureKind.NETWORK, f"{what} ({detail.rstrip('.')[:200]})", retry=True)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(8):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__
