"""The tools, and all that an agent is told about them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from google.protobuf.message import Message

from nextprobe import requests
from nextprobe_server.serving.web.tools import wording
from nextprobe_server.serving.web.tools.answers import Answer
from nextprobe_server.serving.web.tools.arguments import (
    ADVICE,
    EFFORT,
    NOTEBOOK,
    PAGING,
    SECRET,
    Schemas,
)

INSTRUCTIONS = """\
A solver for deduction games: Mothfolio, Codebreaker, Word Guess, Mastermind, Wordle and custom \
ones. A game hides a secret. A probe is a guess, a row is a probe with the game's feedback, and a \
candidate is a secret that agrees with every row.

To play, call suggest_probe, send its action to the game, add the row "PROBE=FEEDBACK" to rows, \
and call again. The description of suggest_probe has each game's notation. The tools remember \
nothing and do not play for you, so every call needs the game and all its rows so far. If no \
secret fits the rows, check_notebook says which row is wrong."""

# Not every host passes the instructions on, so this alone must be enough to play.
_SUGGEST_PROBE = """\
The best next probe (guess) in Mothfolio, Codebreaker, Word Guess, Mastermind, Wordle or a custom \
game. Send the answer's action to the game exactly as it is, add "PROBE=FEEDBACK" to rows, and \
call again until the game is won. Nothing is remembered: give all the rows each time, and start \
with none for each new secret.

mothfolio: set round to the signal's number, from 1, since the early signals have fewer symbols. \
A probe is four symbol IDs, and feedback is In place, then Elsewhere: [0,0,1,2] with 1 in place \
and 2 elsewhere is "0012=1,2". After a solve, send the game {"type":"next"} and go on with the \
next round and no rows, or {"type":"bank"} to end the run and keep the score.

codebreaker (4 pegs), codebreaker-hard (5 pegs): a probe is colour letters, RGBYOP and in hard \
mode W and K (black). Feedback is black pegs, then white pegs: "RGBY=1,2".

word-guess, wordle: feedback is a letter for each position, G correct, Y present, B absent: \
"trade=BYBBG". The game's own words work too: "trade=absent present absent absent correct". If \
the game refuses a word, it costs no turn and makes no row: add it to rejected_words and call \
again. Keep rejected_words from game to game, and put past secrets in known_words. If you have \
the game's word list, give it as words.

There is no suggestion once the game is over, or if nothing fits the rows; the answer says why."""


class Tool(NamedTuple):
    rpc: str
    description: str
    schemas: Schemas
    build: Callable[..., Message] | None
    """None where the request is empty."""
    word: Callable[[Answer], Iterable[str]]


TOOLS = {
    "list_games": Tool(
        "ListGames",
        "The names that the other tools take as game, each with its rules and symbols.",
        {},
        None,
        wording.games,
    ),
    "suggest_probe": Tool(
        "SuggestProbe", _SUGGEST_PROBE, NOTEBOOK | ADVICE, requests.suggest_probe, wording.advice
    ),
    "list_candidates": Tool(
        "ListCandidates",
        "The secrets that still fit the rows, in order, a page at a time, and their count. "
        "Rows are written as for suggest_probe.",
        NOTEBOOK | PAGING,
        requests.list_candidates,
        wording.candidates,
    ),
    "check_notebook": Tool(
        "CheckNotebook",
        "Whether the rows can all be right. If not: which rows conflict, what feedback would mend "
        "them, and any known fault of a game that explains them. Given the secret, it names each "
        "wrong row. Rows are written as for suggest_probe.",
        NOTEBOOK | SECRET,
        requests.check_notebook,
        wording.check,
    ),
    "deduce_facts": Tool(
        "DeduceFacts",
        "What the rows imply: the symbols that each position can hold, with their chances, and "
        "the least and most copies of each symbol. Rows are written as for suggest_probe.",
        NOTEBOOK,
        requests.deduce_facts,
        wording.facts,
    ),
    "review_notebook": Tool(
        "ReviewNotebook",
        "Grades each probe of a game, finished or not. Regret is the probes that it cost on "
        "average beside the best probe; luck is the bits gained less the bits expected. "
        "Rows are written as for suggest_probe.",
        NOTEBOOK | EFFORT,
        requests.review_notebook,
        wording.review,
    ),
}
