"""Seeded text that is meant to trip a reader."""

PIECES = [
    *"0123456789abgyBGYRx =,;:|-_./#\"'[]{}()\\$%\t\n\r",
    *"\0\x1b\x7f\x85\xa0\xad\u2028\u202e\u200b\ufeff\ufe0f\u0301\u0345\uffff\U0010ffff",
    *"ßẞıİſǆǅŉΐςéÅ²½٣１…→🟩🟨⬛가ᄀ",
    *["\x1b[2J", "\r\n", "-1", "1e999", "nan", "0.0", "1,000", "9" * 30, "9" * 5000, "e\u0301"],
    *["true", "null", "[]", "{}", '""', "[[", "\\ud800", "\\u0000", "->", "sep=", "```"],
    *["word", "weight", "probe", "feedback", "black", "white", "in place", "total", "trade"],
    *["mastermind", "wordle", "rows", "rules", "length", "0011", "1,1", "GYBBG", "1B2W"],
    *["||", "**", ":green_square:", ":no_square:", "2/5", "Wordle 900 4/6", "won", "?", "BBW"],
    *[">!", "✓", "(x)", "none", " but ", " not ", "both", "the other", "letter", "Feedback:"],
]
NUMBERS = [0, 1, 2, 3, 4, 5, -1, 16, 17, 32, 33, 64, 65, 100, 101, 255, 256, 2**31 - 1, -(2**31)]
FLOATS = [1.0, 0.5, 0.0, -0.0, -1.0, 5e-324, 1.7e308, float("inf"), float("nan")]


def odd_text(rng):
    return "".join(rng.choices(PIECES, k=rng.choice([0, 1, 1, 1, 2, 3, 4, 5, 8, 30])))


def mutated(rng, data):
    """The bytes with a few stretches replaced, dropped or doubled."""
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        start = rng.randint(0, len(data))
        end = start + rng.choice([0, 0, 1, 1, 2, 8])
        piece = rng.choice(PIECES).encode()
        middle = rng.choice([piece, piece, piece, b"", data[start:end] * 2, rng.randbytes(1)])
        data = data[:start] + middle + data[end:]
    return data


def odd_value(rng, depth=2):
    """Anything that JSON can hold."""
    kinds = [odd_text(rng), rng.choice(NUMBERS), rng.choice([*FLOATS, 2**64, None, True, "\ud800"])]
    if depth:
        items = [odd_value(rng, depth - 1) for _ in range(rng.randint(0, 2))]
        kinds += [items, {rng.choice(PIECES): item for item in items}]
    return rng.choice(kinds)


def with_odd_value(rng, document):
    """A copy of a JSON document in which one value, at any depth, is odd."""
    if not isinstance(document, list | dict) or not document or rng.random() < 0.15:
        return odd_value(rng)
    copy = document.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = with_odd_value(rng, copy[key])
    return copy


def assert_plain(message, longest=1000):
    assert message
    assert message.isprintable()
    assert len(message) < longest
