"""Many mixed calls, a tenth of them malformed. Every answer is checked, and memory is watched."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import grpc
import numpy as np

from benchmarks import baseline
from benchmarks.measuring import BenchmarkError, expect
from benchmarks.options import Options
from benchmarks.report import Figure, megabytes
from benchmarks.serving import new_server
from nextprobe import BadRequestError, Client, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import Catalog, Game, Row, compute_feedback
from nextprobe_solver.base.codes import Code, Codes

_CALLS = 100_000
_STAGES = 10
"""The calls are made in this many equal stages."""
_THREADS = 4
_GAMES = {
    "mothfolio": 100,
    "codebreaker": 150,
    "bulls-and-cows": 4,
    "codebreaker-hard": 1,
    "list": 30,
}
"""How often each is played. The last is a new word list each time."""
_CATALOG = Catalog()
_RPCS = [rpc.name for rpc in pb.DESCRIPTOR.services_by_name["SolverService"].methods]


def run(options: Options) -> Iterator[Figure]:
    with (
        new_server() as server,
        grpc.insecure_channel(server.address) as channel,
        ThreadPoolExecutor(_THREADS) as threads,
    ):
        call = partial(_call, server.client, channel)
        sizes = []
        outcomes: Counter[str] = Counter()
        for seeds in np.split(np.arange(_CALLS), _STAGES):
            outcomes.update(threads.map(call, seeds.tolist()))
            sizes.append(server.resident_bytes("now"))
        result = ", ".join(f"{count:,} {name}" for name, count in outcomes.most_common())
        yield Figure(f"{_CALLS:,} mixed calls: wrong answers", "0", result)
        stages = ", ".join(megabytes(size).removesuffix(" MB") for size in sizes)
        peak = megabytes(server.resident_bytes("peak"))
        yield Figure("Their peak memory", peak, f"after each tenth: {stages}")


def _call(client: Client, channel: grpc.Channel, seed: int) -> str:
    """Return the status. A wrong answer, or an error that is not the caller's, raises."""
    rng = random.Random(seed)
    position = _Position(rng)
    if seed % 10:
        checks = _suggest, _list, _check, _deduce, _feedback, _batch, _review
        rng.choices(checks, (40, 15, 15, 10, 15, 4, 1))[0](client, position)
        return "OK"
    try:
        _send_malformed(client, channel, position, rng)
    except BadRequestError as error:
        return error.code.name
    raise BenchmarkError(f"the malformed call {seed} was answered")


class _Position:
    """True rows about a random secret, and their candidates by NumPy."""

    def __init__(self, rng: random.Random) -> None:
        [self.name] = rng.choices(list(_GAMES), list(_GAMES.values()))
        self.words = None
        if self.name == "list":
            self.name = "wordle"
            self.words = sorted({"".join(rng.choices("aeilnorst", k=5)) for _ in range(100)})
        game, secrets, score = _prepare(self.name, self.words) if self.words else _known(self.name)
        self.game = game
        self.secret, *probes = (tuple(code.tolist()) for code in _sample(rng, secrets))
        self.rows = [self.row(probe) for probe in probes]
        given = [game.rules.pack(row.feedback) for row in self.rows]
        fits = np.all(given == score(np.array(probes, np.uint8)).T, axis=1)
        self.candidates = [tuple(code) for code in secrets[fits].tolist()]
        self.texts = [f"{game.text(probe)}={feedback}" for probe, feedback in self.rows]

    def row(self, probe: Code) -> Row:
        return Row(probe, compute_feedback(self.game.rules.feedback_kind, self.secret, probe))


def _sample(rng: random.Random, secrets: Codes) -> Codes:
    return secrets[rng.sample(range(len(secrets)), rng.randint(3, 5))]


def _prepare(name: str, words: list[str] | None = None) -> tuple[Game, Codes, baseline.Scorer]:
    game = _CATALOG.game(name, rules={"words": {"secrets": words}} if words else None)
    rules = game.rules
    distinct = rules.distinct_secret_symbols
    secrets = rules.words.secrets if rules.words else baseline.all_codes(rules, distinct)
    return game, secrets, baseline.scorer(rules, secrets)


_known = cache(_prepare)


def _suggest(client: Client, position: _Position) -> None:
    _check_advice(
        position, client.suggest_probe(position.name, position.texts, words=position.words)
    )


def _batch(client: Client, position: _Position) -> None:
    for advice in client.batch_suggest_probes(
        position.name, [position.texts] * 3, words=position.words
    ):
        if isinstance(advice, Exception):
            raise advice
        _check_advice(position, advice)


def _check_advice(position: _Position, advice: pb.SuggestProbeResponse) -> None:
    expect("the count", advice.candidate_count.value, len(position.candidates))
    best = advice.suggestions[0]
    kind = position.game.rules.feedback_kind
    probe = tuple(best.probe.symbols)
    parts = Counter(compute_feedback(kind, secret, probe) for secret in position.candidates)
    expect("the largest part", best.largest_part.value, max(parts.values()))
    expect("whether it is a candidate", best.is_candidate, probe in position.candidates)


def _list(client: Client, position: _Position) -> None:
    page = client.list_candidates(position.name, position.texts, words=position.words)
    expect("the page", [tuple(each.symbols) for each in page.candidates], position.candidates[:100])


def _check(client: Client, position: _Position) -> None:
    check = client.check_notebook(position.name, position.texts, words=position.words)
    is_witness = tuple(check.witness.symbols) in position.candidates
    expect("the check", (is_witness, check.unique), (True, len(position.candidates) == 1))


def _deduce(client: Client, position: _Position) -> None:
    facts = client.deduce_facts(position.name, position.texts, words=position.words)
    possible = [{each.symbol for each in place.possible} for place in facts.positions]
    expect("the facts", possible, list(map(set, zip(*position.candidates, strict=True))))


def _feedback(client: Client, position: _Position) -> None:
    probe, feedback = position.rows[0]
    answer = client.compute_feedback(position.name, position.secret, probe)
    expect("the feedback", answer.feedback.text, str(feedback))


def _review(client: Client, position: _Position) -> None:
    review = client.review_notebook(
        position.name, position.texts, words=position.words, effort="quick"
    )
    expect("the review", review.rows[-1].candidates_after.value, len(position.candidates))


def _send_malformed(
    client: Client, channel: grpc.Channel, position: _Position, rng: random.Random
) -> None:
    name = position.name
    texts = position.texts
    junk = str(rng.randbytes(12))
    wire = requests.suggest_probe(requests.game(name), texts).SerializeToString()
    faults: list[Callable[[], object]] = [
        lambda: client.suggest_probe(junk, texts),
        lambda: client.suggest_probe(name, texts, limit=101 + rng.randrange(10**6)),
        lambda: client.check_notebook(name, [*texts, (junk, "1,1")]),
        lambda: client.deduce_facts(name, texts * 200),
        lambda: client.list_candidates(name, texts, page_token=junk),
        lambda: client.review_notebook(name, [(position.secret, junk)]),
        lambda: client.suggest_probe(
            None, rules={"length": 33, "alphabet_size": rng.randrange(99)}
        ),
        lambda: _send_bytes(channel, rng.choice(_RPCS), wire[: -rng.randint(1, 5)]),
    ]
    rng.choice(faults)()


def _send_bytes(channel: grpc.Channel, rpc: str, data: bytes) -> None:
    send: grpc.UnaryUnaryMultiCallable[bytes, bytes]
    send = channel.unary_unary(f"/nextprobe.v1.SolverService/{rpc}")
    call = send.future(data)
    expect("the status of a message cut short", call.code(), grpc.StatusCode.INVALID_ARGUMENT)
    raise BadRequestError(call.code(), call.details())
