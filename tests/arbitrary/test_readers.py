"""Arbitrary text and damaged files, to each reader."""

import json
import random
from contextlib import suppress

import pytest

from arbitrary.readers import CATALOG, READERS, error_of
from arbitrary.texts import PIECES, assert_plain, mutated, odd_text, with_odd_value
from nextprobe_solver import InputError
from nextprobe_solver.formats.notation import read_code
from support.random_games import random_code
from support.seeds import TIMES


def damaged(rng, sample):
    if rng.random() < 0.1:
        return odd_text(rng).encode()
    if sample.startswith((b"{", b"[")) and rng.random() < 0.6:
        return json.dumps(with_odd_value(rng, json.loads(sample))).encode()
    return mutated(rng, sample)


def refusal(reader, data, folder):
    try:
        reader(data, folder)
    except error_of(reader) as error:
        assert_plain(str(error))
        return str(error)
    return None


@pytest.mark.parametrize("reader", READERS)
def test_a_reader_accepts_its_samples(reader, tmp_path):
    assert not any(refusal(reader, sample, tmp_path) for sample in READERS[reader])


@pytest.mark.parametrize("reader", READERS)
def test_a_reader_raises_only_its_own_error(reader, tmp_path, capsys):
    rng = random.Random(reader.__name__)
    inputs = [damaged(rng, rng.choice(READERS[reader])) for _ in range(200 * TIMES)]
    refusals = {refusal(reader, data, tmp_path) for data in inputs}
    assert None in refusals
    assert len(refusals) > 1
    assert capsys.readouterr().err.replace("\n", "").isprintable()


def test_a_code_reads_back_from_its_text_whatever_the_alphabet():
    rng, games = random.Random(0), []
    for _ in range(1500):
        alphabet = rng.sample(PIECES, rng.randint(1, 3)) + rng.choice([[], ["e", "\u0301"]])
        with suppress(InputError):
            games.append(CATALOG.game(rules={"length": rng.randint(1, 4), "alphabet": alphabet}))
    assert len(games) > 500
    for game in games:
        code = random_code(rng, game.rules)
        assert read_code(game, game.text(code)) == code
