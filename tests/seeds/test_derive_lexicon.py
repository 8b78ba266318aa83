import gzip
import json
import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from derive_lexicon import chances
from derive_lexicon.fit import fit
from derive_lexicon.lexicon import lexicon, write_files
from derive_lexicon.signals import is_inflected, is_name, signals
from derive_lexicon.sources import Sources, read_ranks, read_scowl, read_wordnet

FILES = {
    "scowl/english-words.10": "house march year years box boxes try tries tried see seed seeds",
    "scowl/english-words.20": "chaos lens lenses stop stopped bake baked class clas",
    "scowl/english-words.35": "éclat len don't",
    "scowl/english-words.70": "texas",
    "scowl/english-words.95": "chao house zzzzz zzzzzzzz",
    "scowl/american-words.20": "fiber",
    "scowl/british-words.20": "fibre",
    "scowl/english-upper.50": "Texas March Paris",
    "wordnet/index.noun": "  1 A licence line\nhouse n 2 1 @ 2 1 001 002\nmarch n 1 0 1 0 002",
    "wordnet/index.verb": "house v 1 0 1 0 003",
    "wordnet/index.adj": "",
    "wordnet/index.adv": "",
    "wordnet/data.noun": "001 06 n 01 house\n002 04 n 01 march",
    "wordnet/data.verb": "003 41 v 01 house 0 001 ;u 06717170 n 0000",
    "wordnet/data.adj": "",
    "wordnet/data.adv": "",
    "wordnet/cntlist.rev": "house%1:06:00:: 1 150\nhouse%2:41:00:: 1 7",
    "t5-small/tokenizer.json": json.dumps(
        {"model": {"vocab": [["▁march", -9], ["ing", -3], ["▁house", -7], ["▁Texas", -8]]}}
    ),
    "gpt2/vocab.json": json.dumps({"Ġmarch": 9, "house": 1, "Ġhouse": 4}),
    "bert-base-uncased/vocab.txt": "[PAD]\nhouse\n##ing\nmarch",
}


@pytest.fixture
def sources(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    scowl, wordnet = read_scowl(tmp_path / "scowl"), read_wordnet(tmp_path / "wordnet")
    return Sources(scowl, wordnet, read_ranks(tmp_path))


def test_scowl_gives_plain_words_at_their_lowest_level(sources):
    words = sources.scowl.words
    assert (words["house"], words["eclat"]) == (10, 35)
    assert "don't" not in words


def test_wordnet_is_summed_over_parts_of_speech(sources):
    assert sources.wordnet.senses == Counter(house=3, march=1)
    assert sources.wordnet.uses == Counter(house=157)
    assert sources.wordnet.concrete == {"house"}
    assert sources.wordnet.offensive_senses == Counter(house=1)


def test_only_whole_words_are_ranked(sources):
    assert sources.ranks == {
        "t5": {"house": 1, "Texas": 2, "march": 3},
        "gpt2": {"house": 1, "march": 2},
        "bert": {"house": 1, "march": 2},
    }


@pytest.mark.parametrize(
    ("ending", "inflected"),
    [
        ("s", {"years", "boxes", "tries", "seeds", "lenses"}),
        ("ed", {"tried", "stopped", "baked"}),
    ],
)
def test_inflections_are_told_from_words_that_only_end_like_them(sources, ending, inflected):
    assert {w for w in sources.scowl.words if is_inflected(w, ending, sources.scowl)} == inflected


def test_names_and_variant_spellings(sources):
    words = lexicon(5, sources)
    assert {word for word in words if is_name(word, sources.scowl)} == {"paris", "texas"}
    assert {word for word, found in words.items() if found["variant spelling"]} == {"fibre"}


def test_every_signal_has_a_weight(sources):
    assert list(signals("house", sources)) == list(chances.WEIGHTS)


def test_the_rarest_words_are_kept_only_when_short(sources):
    assert "zzzzz" in lexicon(5, sources)
    assert "zzzzzzzz" not in lexicon(8, sources)


def test_written_chances_sum_to_the_sizes(sources, tmp_path, monkeypatch):
    monkeypatch.setattr(chances, "NARROW_SIZE", 2)
    monkeypatch.setattr(chances, "WIDE_SIZE", 4)
    write_files(replace(sources, game_words=frozenset(sources.scowl.words)), tmp_path)
    data = (tmp_path / "english-5.tsv.gz").read_bytes()
    assert data[4:8] == bytes(4), "a time in the gzip header would differ from run to run"
    rows = [line.split("\t") for line in gzip.decompress(data).decode().splitlines()[2:]]
    sums = [sum(float(row[column]) for row in rows) for column in (1, 2)]
    assert sums == pytest.approx([2, 4], rel=0.02)


def test_the_fit_recovers_known_weights_from_lists_of_unlike_sizes():
    rng = random.Random(1)
    words = {str(n): {"a": rng.gauss(0, 1), "b": rng.random() < 0.3} for n in range(3000)}
    lists = [
        {
            w
            for w, s in words.items()
            if rng.random() < 1 / (1 + math.exp(bar - 2 * s["a"] + s["b"]))
        }
        for bar in (0, 2, 4)
    ]
    assert fit(words, lists) == pytest.approx({"a": 2, "b": -1}, abs=0.15)


def test_a_list_with_no_known_word_is_refused():
    with pytest.raises(ValueError, match="does not converge"):
        fit({"house": {"a": 1}, "zebra": {"a": 0}}, [{"maison"}])
