"""A word list as plain dictionaries."""


def chances_of(game):
    """Each secret's weight and each probe's acceptance, by the word in small letters."""
    words = game.rules.words

    def table(codes, values):
        spelled = [game.text(code).lower() for code in codes.tolist()]
        assert spelled == sorted(set(spelled))
        values = [1] * len(spelled) if values is None else values.tolist()
        return dict(zip(spelled, values, strict=True))

    return table(words.secrets, words.weights), table(words.probes, words.acceptance)
