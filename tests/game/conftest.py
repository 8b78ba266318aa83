import pytest

from nextprobe_solver.game.catalog import Catalog


@pytest.fixture(scope="session")
def catalog():
    return Catalog()


@pytest.fixture
def word_game(catalog):
    """Builds Wordle on the secrets in a string, with further `words` fields and rules."""

    def build(secrets, extra_probes="", weights=(), **rules):
        words = {"secrets": secrets.split(), "extra_probes": extra_probes.split()}
        return catalog.game("wordle", rules={"words": words | {"weights": weights}, **rules})

    return build
