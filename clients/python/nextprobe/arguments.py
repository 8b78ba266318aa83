"""What each method of the two clients takes, and the request that it makes of that."""

from collections.abc import Iterable

from nextprobe import requests
from nextprobe.requests import CodeLike, RowLike, RulesLike
from nextprobe.v1 import solver_pb2 as pb


def list_games() -> pb.ListGamesRequest:
    """The games that the server knows by name, and its limits."""
    return pb.ListGamesRequest()


def compute_feedback(
    game: str | None,
    secret: CodeLike,
    probe: CodeLike,
    *,
    round: int | None = None,
    rules: RulesLike | None = None,
    words: Iterable[str] | None = None,
) -> pb.ComputeFeedbackRequest:
    """What the game answers to `probe` when it hides `secret`."""
    return requests.compute_feedback(
        requests.game(game, round=round, rules=rules, words=words), secret, probe
    )


def list_candidates(
    game: str | None,
    rows: Iterable[RowLike] = (),
    *,
    round: int | None = None,
    rules: RulesLike | None = None,
    words: Iterable[str] | None = None,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    page_size: int | None = None,
    page_token: str | None = None,
    engine: str | None = None,
) -> pb.ListCandidatesRequest:
    """One page of the secrets that agree with every row."""
    return requests.list_candidates(
        requests.game(game, round=round, rules=rules, words=words),
        rows,
        rejected_words=rejected_words,
        known_words=known_words,
        page_size=page_size,
        page_token=page_token,
        engine=engine,
    )


def iter_candidates(
    game: str | None,
    rows: Iterable[RowLike] = (),
    *,
    round: int | None = None,
    rules: RulesLike | None = None,
    words: Iterable[str] | None = None,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    page_size: int = 1_000,
    engine: str | None = None,
) -> pb.ListCandidatesRequest:
    """Every secret that agrees with the rows, in order. A page is fetched when it is needed.

    Raises `UndecidedError`, or `DeadlineError`, if the server cannot get further in the list.
    """
    return requests.list_candidates(
        requests.game(game, round=round, rules=rules, words=words),
        rows,
        rejected_words=rejected_words,
        known_words=known_words,
        page_size=page_size,
        engine=engine,
    )


def suggest_probe(
    game: str | None,
    rows: Iterable[RowLike] = (),
    *,
    round: int | None = None,
    rules: RulesLike | None = None,
    words: Iterable[str] | None = None,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    strategy: str | None = None,
    effort: str | None = None,
    limit: int | None = None,
    engine: str | None = None,
) -> pb.SuggestProbeRequest:
    """The `limit` best probes to play after `rows`."""
    return requests.suggest_probe(
        requests.game(game, round=round, rules=rules, words=words),
        rows,
        rejected_words=rejected_words,
        known_words=known_words,
        strategy=strategy,
        effort=effort,
        limit=limit,
        engine=engine,
    )


def check_notebook(
    game: str | None,
    rows: Iterable[RowLike] = (),
    *,
    round: int | None = None,
    rules: RulesLike | None = None,
    words: Iterable[str] | None = None,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    secret: CodeLike | None = None,
) -> pb.CheckNotebookRequest:
    """Whether the rows can all be right, for `secret` if it is given, and which cannot."""
    return requests.check_notebook(
        requests.game(game, round=round, rules=rules, words=words),
        rows,
        rejected_words=rejected_words,
        known_words=known_words,
        secret=secret,
    )


def deduce_facts(
    game: str | None,
    rows: Iterable[RowLike] = (),
    *,
    round: int | None = None,
    rules: RulesLike | None = None,
    words: Iterable[str] | None = None,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
) -> pb.DeduceFactsRequest:
    """What each position can still hold, and how often each symbol can occur."""
    return requests.deduce_facts(
        requests.game(game, round=round, rules=rules, words=words),
        rows,
        rejected_words=rejected_words,
        known_words=known_words,
    )


def review_notebook(
    game: str | None,
    rows: Iterable[RowLike] = (),
    *,
    round: int | None = None,
    rules: RulesLike | None = None,
    words: Iterable[str] | None = None,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    effort: str | None = None,
) -> pb.ReviewNotebookRequest:
    """Each probe's regret and luck. It uses no memory, which may by now hold the secret."""
    return requests.review_notebook(
        requests.game(game, round=round, rules=rules, words=words),
        rows,
        rejected_words=rejected_words,
        known_words=known_words,
        effort=effort,
    )


def batch_suggest_probes(
    game: str | None,
    notebooks: Iterable[Iterable[RowLike]],
    *,
    round: int | None = None,
    rules: RulesLike | None = None,
    words: Iterable[str] | None = None,
    rejected_words: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    strategy: str | None = None,
    effort: str | None = None,
    limit: int | None = None,
    engine: str | None = None,
) -> pb.BatchSuggestProbesRequest:
    """Advice on many notebooks of one game, each given as its rows.

    For each in order, it returns the response or, without raising it, the error.
    """
    shared = suggest_probe(
        game,
        round=round,
        rules=rules,
        words=words,
        rejected_words=rejected_words,
        known_words=known_words,
        strategy=strategy,
        effort=effort,
        limit=limit,
        engine=engine,
    )
    return requests.batch_like(shared, notebooks)
