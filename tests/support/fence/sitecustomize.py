"""Keeps provlsp on loopback in every Python process of the tests, should a test forget to replace a default address."""

import sys


def _is_loopback(host):
    name = host.decode() if isinstance(host, bytes) else str(host)
    return (
        name in ("localhost", "::1") or name.removeprefix("::ffff:").startswith("127.") or name.endswith(".localhost")
    )


def _is_the_fetchers(frame):
    """pip and the model's download are left alone."""
    while frame and not frame.f_globals.get("__name__", "").startswith("provlsp.net."):
        frame = frame.f_back
    return frame is not None


def _refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if not _is_loopback(host) and _is_the_fetchers(sys._getframe()):
        import socket

        raise socket.gaierror(socket.EAI_NONAME, f"the tests may not reach {host}")


sys.addaudithook(_refuse_other_hosts)
