"""A real `provlsp mcp`, behind the SDK's own client."""

import json
import os
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters

from tests.support.project import COMMAND

PAGE = (
    "<html><head><title>Water report</title></head><body><h1>Water report</h1>"
    "<p>On 7 June 2025 the reservoir held 1,350 megalitres, which is not enough to last the town through a dry summer.</p>"
    "<p>The board will meet again in September to decide whether a second pipeline should be laid from the river.</p>"
    "</body></html>"
)
TRUE = "which is not enough to last the town through a dry summer"
FALSE = TRUE.replace("not ", "")


def draft(url, quote=TRUE):
    return f'The reservoir held 1,350 megalitres, "{quote}" ([report]({url})).\n'


class Agent:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    async def refusal(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result.content
        return result.content[0].text


@asynccontextmanager
async def agent_in(folder, *flags):
    server = StdioServerParameters(
        command=COMMAND[0], args=[*COMMAND[1:], "mcp", *flags], cwd=folder, env=dict(os.environ)
    )
    async with Client(server, read_timeout_seconds=120) as client:
        yield Agent(client)
