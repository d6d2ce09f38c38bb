"""The server before `initialize`, after `shutdown`, and without its editor."""

import json
import subprocess
import sys

import pytest

from tests.support.project import COMMAND


@pytest.fixture
def server(tmp_path):
    with subprocess.Popen([*COMMAND, "server"], cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield process
        process.kill()


def ask(server, method, params):
    body = json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()
    while True:
        headers = dict(line.strip().split(b": ") for line in iter(server.stdout.readline, b"\r\n"))
        if (reply := json.loads(server.stdout.read(int(headers[b"Content-Length"])))).get("id") == method:
            return reply


def test_a_request_out_of_turn_is_refused(server):
    assert ask(server, "workspace/symbol", {"query": ""})["error"]["code"] == -32002
    assert "capabilities" in ask(server, "initialize", {"capabilities": {}})["result"]
    ask(server, "shutdown", None)
    assert ask(server, "workspace/symbol", {"query": ""})["error"]["code"] == -32600


def test_the_server_exits_once_its_editor_is_gone(server):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        ask(server, "initialize", {"capabilities": {}, "processId": editor.pid})
        editor.kill()
    assert server.wait(timeout=60) == 1
