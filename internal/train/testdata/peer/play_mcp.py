"""Play the first row of an export through the official MCP client: play_mcp.py EXPORT COMMAND..."""

import asyncio
import json
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def play(export: str, command: str, *args: str) -> None:
    with open(export, encoding="utf-8") as lines:
        row = json.loads(next(lines))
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


asyncio.run(play(*sys.argv[1:]))
