import pytest

from nextprobe_solver import Catalog, InputError, Limits
from nextprobe_solver.base.spelling import fold
from nextprobe_solver.formats.word_files import load_word_file, read_word_file

WORDS = ["ABOUT", "KÄFIG", "TRADE"]


def read(text, length=None):
    """The secrets without repeats, any weights, and any warnings."""
    file = read_word_file(text, length)
    weights = dict(zip(map(fold, file.secrets), file.weights, strict=False))
    found = {
        "secrets": list(dict.fromkeys(map(fold, file.secrets))),
        "weights": list(weights.values()),
        "warnings": " ".join(file.warnings),
    }
    return {name: value for name, value in found.items() if value}


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    "text",
    [
        "about\nkäfig\ntrade",
        "\ufeffAbout\r\n\r\nKÄFIG \r\n  \r\ntrade\r\nABOUT\r\nka\u0308fig\r\n",
        "about\rkäfig\rtrade\r",
        "# my list, second try\nabout\nkäfig\ntrade\n",
        "My word list\n\nWord\nabout\nkäfig\ntrade\n",
        '"about",\n"käfig",\n"trade"\n',
        "about, käfig, trade",
        "about käfig\ntrade",
        '\ufeff [\n"about", "k\\u00e4fig",\n"TRADE", "about"]',
        "['about', 'k\\xe4fig', 'trade',]",
        '{"version": 1, "words": ["about", "käfig", "trade"]}',
        '// it\'s "final"\n["about", "käfig", "trade"]',
        'import x from "other";\nexport default [\n"about", // "wrong"\n`käfig`, \'trade\'\n];',
        '"use strict";\n/* ["wrong"] */ module.exports = new Set(["about","käfig","trade"]);',
        'const fs = require("fs");\nconst A: readonly string[] = ["about", "käfig", "trade"];',
        '"""Doc ["wrong"]."""\n__all__ = ["WORDS"]\nWORDS = {"about", "käfig", "trade"}',
        'W: tuple[str, ...] = ("about", "käfig", "trade")\nprint("wrong", env["wrong"], ("alone"))',
        'NAMES = {"wrong": "entry", "other": 1}\nWORDS = frozenset(("about", "käfig", "trade"))',
        '```json\n["about", "käfig", "trade"]\n```\n',
        '# WORDS = ["wrong"]\nabout\nkäfig\ntrade',
    ],
)
def test_plain_lists(text, length):
    assert read(text, length) == {"secrets": WORDS}


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    "text",
    [
        "about,1250\nkäfig,0.5\ntrade,2\nAbout,1250",
        "word,weight\nabout,1.25e3\nkäfig,.5\ntrade,2",
        "Export of May,\n,\nWord, Weight\nabout, 1250\nkäfig, 0.5\n,\ntrade, 2",
        "sep=;\nabout;1.250\nkäfig;0,5\ntrade;2",
        "about;1\xa0250,0\nkäfig;0,5\ntrade;2",
        'about,"1,250"\nkäfig,0.5\ntrade,2',
        "about\t1250\nkäfig\t0.5\ntrade\t2",
        "about   1250\nkäfig 0.5\ntrade 2",
        ",count,word\n0,1250,about\n1,0.5,käfig\n2,2,trade",
        'note;word;count\nx = "1";about;1250\n;käfig;0,5\n;trade;2',
        "about|1,250.0\nkäfig|0.5\ntrade|2\nabout|1,250.0",
        "about 1,250.0\nkäfig 0.5\ntrade 2\nabout 1,250.0",
        "```csv\nabout,1250\nkäfig,0.5\ntrade,2\n```",
        '// exported in May\n{"about": 1250, "käfig": 0.5, "trade": 2}',
        '{"about": 1250,\n"käfig": 0.5, "trade": 2e0}',
    ],
)
def test_weighted_lists(text, length):
    assert read(text, length) == {"secrets": WORDS, "weights": [1250, 0.5, 2]}


def test_words_that_look_like_headings_stay_words():
    assert read("about\nwords\ncount")["secrets"] == ["ABOUT", "WORDS", "COUNT"]
    assert read("words,1.234\nabout,2\ntotal,1") == {
        "secrets": ["WORDS", "ABOUT", "TOTAL"],
        "weights": [1.234, 2, 1],
    }


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("about\n\ncat\nkäfig\ntrade", "1 word whose length is not 5: 'cat' on line 3."),
        ("about\r\nword\r\nkäfig\r\ntrade", "'word' on line 2."),
        ('["about", "käfig",\n"trade",\n"cat"]', "'cat' on line 3."),
        ("a be cat four about käfig trade", "4 words whose length is not 5: 'a' on line 1, 'be'"),
        ("about\nkäfig\nice cream\ntrade", "'ice cream' on line 3."),
        ("Five letter words\nabout käfig\ntrade about", "'Five letter words' on line 1."),
        ("about,1\nkäfig,2\ncat,4\ntrade,3\nTotal,10", "'Total' on line 5, since its weight is"),
    ],
)
def test_what_is_left_out_is_named(text, length, warning):
    found = read(text, length)
    assert found["secrets"] == WORDS
    assert warning in found["warnings"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cat\nabout", "as many words of 3 letters as of 5; give the game's length"),
        ("words\nabout\ntrade", "line 1: 'words' could be a header or a word"),
        ("about,1\ntrade", "line 2: 'trade' has no weight"),
        ("about,1\nABOUT,2", "line 2: 'ABOUT' has the weights 1.0 and 2.0"),
        ("about,1\nabout,0", "line 2: 'about' has the weight 0.0 here and 1.0 on line 1"),
        ("about,0\ntrade,0", "every word has the weight 0"),
        ("word\n12345\n23456\n3456-", "line 2: '12345' holds '1'"),
        ("about,1,5\ntrade,2", "line 1: .* does not match the file's 2 columns"),
        ("word,rank\nabout,1", "line 1: 'rank' is not a weight"),
        *[
            (f"about,1\ntrade,{x}", f"line 2: '{x}' is not a weight")
            for x in (".", "e5", -1, "nan", "1e999")
        ],
        ("about;1,250\ntrade;2", "line 1: the weight '1,250' can mean 1250 or 1.25"),
        ("about;1.250\ntrade;2", "line 1: the weight '1.250' can mean 1.25 or 1250"),
        ("about;1.5\ntrade;2,5", "line 1 has a decimal point and line 2 a decimal comma"),
        ('["about",\n5]', "line 2: '5' is not a word in quotes"),
        ('W = [\n"about"\n"trade"]', "line 3: '\"trade\"' is not a word in quotes with commas"),
        ('W = [...OTHERS, "about"]', "line 1: '.' is not a word"),
        ('W = ["about",\n"trade\n]', "line 2: '\"trade' has no closing quote"),
        ('W = ["\\N{DASH}"]', "line 1: .* holds an escape"),
        ('WORDS = """\nabout\ntrade\n""".split()', "holds no words in a list of strings"),
        ('{"a": ["about"],\n"b": ["trade"]}', "line 2: a second list .* on line 1"),
        ('\n["about",', r"line 2: the bracket \[ is never closed"),
        ("[" * 101, "line 1: brackets nest more than 100 deep"),
        ('{"about": 1,\n"trade": 2,}', "line 2: not valid JSON"),
        ('{"about": 1,\n"about": 2}', "line 2: 'about' has the weight 2.0 here and 1.0 on line 1"),
        *[
            (f'{{"about": 1,\n"trade": {x}}}', "line 2: .* is not a weight")
            for x in ("-1", "true", "null", "NaN", "1e999", '"often"', '{"count": 1}')
        ],
        ("word,meaning\nabout,circa", "line 1: the header .* has a column of unknown use"),
        ("10007,1,5\n10009,2", "line 1: '10007' and '1' are ambiguous"),
        ("10007;3\n10009;12", "line 1: '10007' and '3' are ambiguous"),
        *[(text, "holds no words") for text in ("", "\n \n", "[]", "word,weight\n")],
    ],
)
def test_a_bad_file_is_refused_with_its_line(catalog, text, message):
    with pytest.raises(InputError, match=rf"^rules\.words\.text: (holds )?{message}"):
        catalog.game(rules={"words": {"text": text}})


def test_a_given_length_overrules_the_majority():
    assert read("about\ncat\ndog", 5)["secrets"] == ["ABOUT"]
    with pytest.raises(InputError, match="line 1: 'cat' has 3 letters, and no word has the game"):
        read("cat\ndog", 5)


def test_only_the_words_that_are_kept_count_towards_the_limit():
    catalog = Catalog(limits=Limits(max_words=2))
    assert catalog.game(rules={"words": {"text": "a\nb\nb\ncd"}}).rules.secret_count == 2
    with pytest.raises(InputError, match="more than 2 words"):
        catalog.game(rules={"words": {"text": "a\nb\nc"}})


def test_text_takes_the_place_of_secrets_and_joins_extra_probes(catalog):
    game = catalog.game("wordle", rules={"words": {"text": "about", "extra_probes": ["trade"]}})
    assert (game.rules.secret_count, game.rules.probe_space.size, game.dictionary) == (1, 2, None)
    with pytest.raises(InputError, match="either this or secrets"):
        catalog.game("wordle", rules={"words": {"text": "about", "secrets": ["trade"]}})
    with pytest.raises(InputError, match=r"extra_probes\[0\]: 'cat' has 3 letters"):
        catalog.game(rules={"words": {"text": "about", "extra_probes": ["cat"]}})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("about\nkäfig".encode("latin-1"), "line 2 is not UTF-8"),
        ("about".encode("utf-16"), "line 1 is not UTF-8"),
        (b"about\n" * 4, "is larger than the limit of 20 bytes"),
        (None, "cannot be read"),
    ],
)
def test_a_file_that_is_not_text_is_named(tmp_path, content, message):
    if content:
        (tmp_path / "list.txt").write_bytes(content)
    with pytest.raises(InputError, match=rf"list\.txt: {message}"):
        load_word_file(tmp_path / "list.txt", Limits(max_message_bytes=20))
