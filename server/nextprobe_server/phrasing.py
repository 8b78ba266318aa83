"""Writes the service's messages in the terms of a front that has its own names for the fields."""

from collections.abc import Callable, Iterable
from typing import Protocol

from nextprobe.v1 import solver_pb2 as pb

Terms = Callable[[pb.Phrase], str]
"""Terms give a front's own text for a phrase that names a field."""


class HasState(Protocol):
    """This is any response that says where a game stands."""

    @property
    def state_message(self) -> str: ...

    @property
    def state_phrases(self) -> Iterable[pb.Phrase]: ...


def in_terms(phrases: Iterable[pb.Phrase], terms: Terms) -> str:
    return "".join(terms(phrase) if phrase.field else phrase.text for phrase in phrases)


def state_in_terms(response: HasState, terms: Terms) -> str:
    return in_terms(response.state_phrases, terms) or response.state_message


def last_name(path: str) -> str:
    """Give the name of the field at the end of a path, without any index."""
    return path.rpartition(".")[2].partition("[")[0]
