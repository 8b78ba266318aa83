import pytest

from nextprobe_solver import InputError, Limits
from nextprobe_solver.formats.word_files import read_word_file

WORDS = ["ABOUT", "KÄFIG", "TRADE"]


@pytest.fixture
def read(tmp_path):
    def read(content, *args):
        path = tmp_path / "list.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_word_file(path, *args)

    return read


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
    ],
)
def test_plain_lists(read, text, length):
    assert read(text, length) == {"secrets": WORDS}


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    "text",
    [
        "about,1250\nkäfig,0.5\ntrade,2\nAbout,1250",
        "word,weight\nabout,1.25e3\nkäfig,.5\ntrade,2",
        "Export of May,\n,\nWord, Weight\nabout, 1250\nkäfig, 0.5\n,\ntrade, 2\nTotal, 1252.5",
        "sep=;\nabout;1.250\nkäfig;0,5\ntrade;2",
        "about;1\xa0250,0\nkäfig;0,5\ntrade;2",
        'about,"1,250"\nkäfig,0.5\ntrade,2',
        "about\t1250\nkäfig\t0.5\ntrade\t2",
        "about   1250\nkäfig 0.5\ntrade 2",
        ",count,word\n0,1250,about\n1,0.5,käfig\n2,2,trade",
    ],
)
def test_weighted_lists(read, text, length):
    assert read(text, length) == {"secrets": WORDS, "weights": [1250, 0.5, 2]}


def test_words_that_look_like_headings_stay_words(read):
    assert read("about\nwords\ncount")["secrets"] == ["ABOUT", "WORDS", "COUNT"]
    assert read("words,1.234\nabout,2\ntotal,1") == {
        "secrets": ["WORDS", "ABOUT", "TOTAL"],
        "weights": [1.234, 2, 1],
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("about\n\ncat\ntrade", "line 3: 'cat' has 3 letters, but most of the words have 5"),
        ("cat\r\nabout\r\ntrade", "line 1: 'cat' has 3 letters"),
        ("about\nword\ntrade", "line 2: 'word' has 4 letters"),
        ('["about",\n"trade",\n"cat"]', "line 3: 'cat' has 3 letters"),
        ("words\nabout\ntrade", "line 1: 'words' could be a header or a word"),
        ("about,1\ntrade", "line 2: 'trade' has no weight"),
        ("about,1\nABOUT,2", "line 2: 'ABOUT' has the weight 2.0 here and 1.0 on line 1"),
        ("about,1,5\ntrade,2", "line 1: .* does not match the file's 2 columns"),
        ("word,rank\nabout,1", "line 1: 'rank' is not a weight"),
        *[
            (f"about,1\ntrade,{x}", f"line 2: '{x}' is not a weight")
            for x in (0, -1, "nan", "1e999")
        ],
        ("about;1,250\ntrade;2", "line 1: the weight '1,250' can mean 1250 or 1.25"),
        ("about;1.250\ntrade;2", "line 1: the weight '1.250' can mean 1.25 or 1250"),
        ("about;1.5\ntrade;2,5", "line 1 has a decimal point and line 2 a decimal comma"),
        ('["about", 5]', "item 2: 5 is not a word"),
        ('{"about": 5}', "a JSON word list is an array"),
        ('["about",', "not valid JSON"),
        ("about\nkäfig".encode("latin-1"), "line 2 is not UTF-8"),
        ("about".encode("utf-16"), "line 1 is not UTF-8"),
        *[(text, "holds no words") for text in ("", "\n \n", "[]", "word,weight\n")],
    ],
)
def test_a_bad_file_is_named_with_its_line(read, content, message):
    with pytest.raises(InputError, match=rf"list\.txt: {message}"):
        read(content)


def test_a_given_length_overrules_the_majority(read):
    with pytest.raises(InputError, match="line 2: 'cat' has 3 letters, but the game's length is 5"):
        read("about\ncat\ndog", 5)


def test_limits(read):
    with pytest.raises(InputError, match="more than 2 words"):
        read("a\nb\nc", None, Limits(max_words=2))
    with pytest.raises(InputError, match="the limit of 4 bytes"):
        read("about", None, Limits(max_message_bytes=4))


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"none\.txt: cannot be read"):
        read_word_file(tmp_path / "none.txt")
