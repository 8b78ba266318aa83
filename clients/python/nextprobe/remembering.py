"""Calls that send a memory with their notebook, and add to it what the notebook shows."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import cached_property
from typing import Protocol, TypeVar

from nextprobe.connection import AsyncConnection
from nextprobe.errors import NextprobeError
from nextprobe.exchange import Answer, Exchange, Request, guessed_length
from nextprobe.memory import Memory
from nextprobe.v1 import solver_pb2 as pb

_Response = TypeVar("_Response", bound=Answer)


class _Lister(Protocol):
    def list_games(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse: ...


class Remembering:
    """`service` is the one that the calls go to, which knows whose dictionary is guessed."""

    def __init__(self, service: _Lister, memory: Memory | None) -> None:
        self._service = service
        self._memory = memory

    def call(self, rpc: Callable[[Request], _Response], request: Request) -> _Response:
        """Nothing is learnt from a call that fails. The request is left as it is."""
        exchange = self.prepare([request])
        response = rpc(*exchange.requests)
        exchange.learn([response])
        return response

    def prepare(self, requests: Iterable[Request]) -> Exchange[Request]:
        return Exchange(requests, self._memory, self._lengths if self._memory else {})

    def guessed_length(self, game: pb.Game) -> int | None:
        """The length of the game's words, or None unless its dictionary is guessed."""
        return guessed_length(self._lengths, game)

    @cached_property
    def _lengths(self) -> dict[str, int]:
        return _lengths_in(self._service.list_games(pb.ListGamesRequest()))


class AsyncRemembering:
    """The memory is used in a thread, as its file may be locked by another process."""

    def __init__(self, service: AsyncConnection, memory: Memory | None) -> None:
        self._service = service
        self._memory = memory
        self._lengths: dict[str, int] | None = None

    async def call(
        self, rpc: Callable[[Request], Awaitable[_Response]], request: Request
    ) -> _Response:
        exchange = await self.prepare([request])
        response = await rpc(*exchange.requests)
        await self.learn(exchange, [response])
        return response

    async def prepare(self, requests: Iterable[Request]) -> Exchange[Request]:
        if self._memory is None:
            return Exchange(requests, None, {})
        if self._lengths is None:
            self._lengths = _lengths_in(await self._service.list_games(pb.ListGamesRequest()))
        return await asyncio.to_thread(Exchange, requests, self._memory, self._lengths)

    async def learn(
        self, exchange: Exchange[Request], answers: Iterable[Answer | NextprobeError]
    ) -> None:
        if exchange.has_news:
            await asyncio.to_thread(exchange.learn, answers)


def _lengths_in(listing: pb.ListGamesResponse) -> dict[str, int]:
    return {game.name: game.rules.length for game in listing.games if game.guesses_dictionary}
