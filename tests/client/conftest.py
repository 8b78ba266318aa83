import asyncio
import inspect
from collections.abc import AsyncIterator
from contextlib import ExitStack

import pytest

from nextprobe import AsyncClient, Client


class Awaiting:
    """An AsyncClient that a test can call as it would a Client."""

    def __init__(self, client, runner):
        self._client, self._run = client, runner.run

    def __getattr__(self, name):
        def call(*arguments, **options):
            result = getattr(self._client, name)(*arguments, **options)
            return self._run(result) if inspect.iscoroutine(result) else self._iterate(result)

        return call

    def _iterate(self, items: AsyncIterator):
        while (item := self._run(_next(items))) is not None:
            yield item


async def _next(items):
    return await anext(items, None)


@pytest.fixture(params=["blocking", "asyncio"])
def connect(request):
    """Opens a client of either kind, until the test ends."""
    with asyncio.Runner() as runner, ExitStack() as stack:

        def connect(address, **options):
            if request.param == "blocking":
                return stack.enter_context(Client(address, **options))
            client = Awaiting(AsyncClient(address, **options), runner)
            stack.callback(client.close)
            return client

        yield connect
