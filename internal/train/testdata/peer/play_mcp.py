"""Play the first row of an export through the official MCP client: play_mcp.py EXPORT COMMAND..."""

import asyncio
import json
import sys
from typing import Any

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def play(row: dict[str, Any], command: str, *args: str) -> None:
    async with stdio_client(StdioServerParameters(command=command, args=list(args))) as streams, ClientSession(*streams) as session:
        await session.initialize()
        offered = {tool.name: tool.inputSchema for tool in (await session.list_tools()).tools}
        for tool in row["tools"]:
            assert offered.pop(tool["function"]["name"]) == tool["function"]["parameters"], tool
        assert sorted(offered) == ["say", "status"], offered
        status = (await session.call_tool("status")).structuredContent
        assert status and status["instruction"] == row["messages"][1]["content"] and not status["success"], status
        for message in row["messages"]:
            for call in message.get("tool_calls", []):
                await session.call_tool(call["function"]["name"], call["function"]["arguments"])
            if message["role"] == "assistant" and "tool_calls" not in message:
                await session.call_tool("say", {"text": message["content"]})
        status = (await session.call_tool("status")).structuredContent
        assert status and status["success"] and status["cause"] == "finished", status
        print("played task", row["case"]["task"])


with open(sys.argv[1], encoding="utf-8") as lines:
    first = json.loads(next(lines))
asyncio.run(play(first, *sys.argv[2:]))
