"""Input past a limit is refused without being gone through."""

import unicodedata
from collections.abc import Sequence

import pytest

from nextprobe_solver import InputError
from nextprobe_solver.formats.word_files import read_word_file


class Endless(Sequence):
    """Only its first few items can be had."""

    def __len__(self):
        return 10**9

    def __getitem__(self, index):
        assert index == 0 or index.stop < 100
        return index and [0] * index.stop


@pytest.mark.parametrize(
    "rules",
    [
        {"alphabet": Endless()},
        {"words": {"secrets": Endless()}},
        {"words": {"extra_probes": Endless()}},
        {"words": {"secrets": ["trade"], "weights": Endless()}},
    ],
)
def test_a_list_in_the_rules_is_refused_by_its_length(catalog, rules):
    with pytest.raises(InputError, match="1,000,000,000"):
        catalog.game("wordle", rules=rules)


@pytest.mark.parametrize("parts", [{"rows": [(Endless(), "GGGGG")]}, {"known_words": Endless()}])
def test_a_list_in_a_notebook_is_refused_by_its_length(catalog, parts):
    with pytest.raises(InputError, match="1,000,000,000"):
        catalog.notebook(catalog.game("wordle"), **parts)


def test_overlong_words_are_not_all_composed(catalog, monkeypatch):
    words, composed = [f"a{n}" + "\u0301\u0323" * 1000 for n in range(500)], []
    monkeypatch.setattr(unicodedata, "normalize", lambda _, text: composed.append(text) or text)
    with pytest.raises(InputError, match=r"secrets\[0\]"):
        catalog.game(rules={"words": {"secrets": words}})
    assert composed == words[:1]

    text = "\n".join(["about", *words])
    assert read_word_file(text, 5).secrets == ("about",)
    assert len(composed) < len(words)
