"""Word files and languages as people bring them, with what every front must make of each."""

# ruff: noqa: RUF001

import unicodedata
from typing import NamedTuple


class WordCase(NamedTuple):
    """The rows leave `candidates`, in order. `warning` or `error` is part of the only message."""

    game: str
    rules: dict
    rows: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()
    warning: str = ""
    error: str = ""


class FeedbackCase(NamedTuple):
    game: str
    rules: dict
    secret: str
    probe: str
    feedback: str


def case(text, rows="", candidates="", *, game="wordle", warning="", error="", **rules):
    rules = {"words": {"text": text}, **rules}
    return WordCase(game, rules, tuple(rows.split()), tuple(candidates.split()), warning, error)


def decomposed(text):
    return unicodedata.normalize("NFD", text)


TURKISH = "kadın\nkalın\nkabin\nkanun\n"
PORTUGUESE = "âmago\nsagaz\nnação\nvocês\n"
RUSSIAN = "актёр\nветер\nкатер\n"
HEBREW = "שלום\nמלון\nחלון\n"
FINAL_FORMS = ["כך", "מם", "נן", "פף", "צץ"]

WORD_CASES = {
    "all lengths": case(
        "a\nabout\ncat\nlight\nplanet\nright\nzebras\n",
        "about=BBBBG",
        "LIGHT RIGHT",
        warning="4 words whose length is not 5: 'a' on line 1, 'cat' on line 3, 'planet' on line 5",
    ),
    "JavaScript": case(
        '// "wrong" is no word\nconst NAME = "title";\nexport const WORDS = [\n'
        '  "light", /* "fight", */\n  "right",\n];\n',
        candidates="LIGHT RIGHT",
    ),
    "TypeScript": case(
        "import { Word } from './types'\nexport const WORDS: Word[] = ['light', 'right']\n",
        candidates="LIGHT RIGHT",
    ),
    "Python": case(
        '"""Words."""\nKIND = "short"\nWORDS = [\n    "light",  # not "fight"\n    "right",\n]\n',
        candidates="LIGHT RIGHT",
    ),
    "two lists": case(
        'ANSWERS = ["light"]\nGUESSES = ["right"]\n',
        error="line 2: a second list starts here, after the one on line 1, so it is ambiguous",
    ),
    "JSON weights": case('{"light": 3, "right": 1.5}', candidates="LIGHT RIGHT"),
    "zero counts": case(
        "light,3\nnight,0\nright,1\n",
        "night=BGGGG",
        "LIGHT RIGHT",
        warning="1 word with the weight 0 for probes only: 'night' on line 2",
    ),
    "TOTAL as a sum": case(
        "light,3\nright,1\nTOTAL,4\n",
        candidates="LIGHT RIGHT",
        warning="Left out 'TOTAL' on line 3, since its weight is the sum",
    ),
    "TOTAL as a word": case("light,3\nright,1\ntotal,2\n", candidates="LIGHT RIGHT TOTAL"),
    "bars and thousands": case("about|1,250.5\nbound|2\n", candidates="ABOUT BOUND"),
    "two columns of digits": case(
        "1234,1000\n2345,2000\n",
        game="bulls-and-cows",
        error="line 1: '1234' and '1000' are ambiguous: two words, or a word and its weight",
    ),
    "digits under a header": case(
        "word,weight\n1234,1000\n2345,2000\n", "", "1234 2345", game="bulls-and-cows"
    ),
    "Hunspell": case(
        "3\nabout\nlight/SM\ncat/S\n",
        error="line 3: 'light/SM' is a stem with affix flags, as in a Hunspell dictionary",
    ),
    "no letter": case("\n\ncan't\n", error='line 3: "can\'t" holds "\'", which is no letter'),
    "a frequency list": case(
        "house 800\ndon't 750\nmouse 90\nx-ray 40\nprof. 4\n",
        candidates="HOUSE MOUSE",
        warning="Left out 3 entries that are no words: \"don't\" on line 2, 'x-ray' on line 4",
    ),
    "a frequency list with a quote, a phrase and a number": case(
        'house 800\n"quot 750\nmouse 90\nof it 40\n10000 4\n',
        candidates="HOUSE MOUSE",
        warning="Left out 3 entries that are no words",
    ),
    "punctuation in the alphabet": case(
        "x-ray\nyarax\nx.ray\n",
        candidates="X-RAY YARAX",
        alphabet=[*"ARXY-"],
        warning="Left out 1 entry that is no word: 'x.ray' on line 3",
    ),
    "outside the alphabet": case(
        "4*7=28\n4^2=16\n",
        game="mini-nerdle",
        error="line 2: '4^2=16' holds '^', which is none of the symbols",
    ),
    "Turkish": case(TURKISH, "KADIN=GGBGG", "KALIN"),
    "Turkish in small letters": case(TURKISH, "kadın=GGBBG", "KABİN KANUN"),
    "Turkish in capitals": case("KADIN\nKALIN\nKABİN\nKANUN\n", "kabin=GGBBG", "KADIN KALIN KANUN"),
    "Turkish decomposed": case(decomposed("KADIN\nKABİN\n"), decomposed("KABİN=GGGGG"), "KABİN"),
    "Turkish without accents": case(TURKISH, "KADIN=GGBGG", "KABİN KALIN", ignore_accents=True),
    "Portuguese": case(PORTUGUESE, "sagaz=BYYYB", "ÂMAGO", ignore_accents=True),
    "Portuguese decomposed": case(
        decomposed(PORTUGUESE), decomposed("nação=BYBYG"), "ÂMAGO", ignore_accents=True
    ),
    "Portuguese with accents": case(PORTUGUESE, "sagaz=BYYBB", "ÂMAGO"),
    "words that read alike": case(
        "sabia,1\nsábia,5\nsabiá,2\nsagaz,1\n",
        candidates="SÁBIA SAGAZ",
        ignore_accents=True,
        warning="merges 2 words: SABIÁ as SÁBIA, SABIA as SÁBIA",
    ),
    "Russian": case(RUSSIAN, "ветер=BBGGG", "АКТЁР КАТЕР", same_symbols=["ЕЁ"]),
    "Russian with Ё apart": case(RUSSIAN, "ветер=BBGGG", "КАТЕР"),
    "Russian with stress marks": case(
        "ве\u0301тер\nкатер\n", "ветер=GGGGG", "ВЕ\u0301ТЕР", ignore_accents=True
    ),
    "Hebrew": case(HEBREW, "מלון=YGGB", "שלום", length=4, same_symbols=FINAL_FORMS),
    "Hebrew with final forms apart": case(HEBREW, "מלון=BGGB", "שלום", length=4),
    "German": case("käfig\nkaffe\nkönig\n", "kaffe=GBGBB", "KÄFIG"),
    "German ß": case("größe\ngrüße\n", "GRÖẞE=GGBGG", "GRÜßE"),
    "German ß without accents": case("größe\ngrüße\n", "große=GGGGG", "GRÖßE", ignore_accents=True),
    "Spanish": case("niños\nninos\n", "NINOS=GGBGG", "NIÑOS"),
    "Spanish that keeps Ñ": case(
        "cañón\ncanon\n",
        "canon=GGBGG",
        "CAÑÓN",
        ignore_accents=True,
        alphabet=[*"ABCDEFGHIJKLMNÑOPQRSTUVWXYZ"],
    ),
    "Greek": case("λόγος\nσοφός\n", "ΣΟΦΟΣ=BGBGG", "ΛΌΓΟΣ", ignore_accents=True),
}

FEEDBACK_CASES = {
    "Portuguese": FeedbackCase("wordle", {"ignore_accents": True}, "âmago", "sagaz", "BYYYB"),
    "Portuguese with a list": FeedbackCase(
        "wordle", WORD_CASES["Portuguese"].rules, "âmago", "sagaz", "BYYYB"
    ),
    "Turkish": FeedbackCase("wordle", WORD_CASES["Turkish"].rules, "kabin", "KADIN", "GGBBG"),
    "Turkish alphabet": FeedbackCase(
        "wordle", {"alphabet": [*"abdıikln"]}, "kalın", "KADIN", "GGBGG"
    ),
    "Russian alphabet": FeedbackCase(
        "wordle", {"alphabet": [*"АВЕЁКРТ"], "same_symbols": ["её"]}, "актёр", "ветер", "BBGGG"
    ),
}
