"""Runs a piece of work with the MCP SDK's own client."""

import asyncio

from mcp import Client


def with_client(address, work, mode="auto"):
    async def run():
        async with Client(f"http://{address}/mcp", mode=mode) as client:
            return await work(client)

    return asyncio.run(run())
