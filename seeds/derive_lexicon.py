"""Derive the built-in lexicon from SCOWL: python seeds/derive_lexicon.py"""

import gzip
import re
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
WORDS = Path(__file__).parent / "nextprobe_seeds" / "words"
# By SCOWL level, for base forms: narrow, wide, accepted.
SHARES = {
    10: (0.8, 0.97, 1.0),
    20: (0.3, 0.9, 1.0),
    35: (0.025, 0.7, 1.0),
    50: (0.002, 0.25, 0.99),
    60: (0.001, 0.08, 0.98),
    70: (0.0001, 0.01, 0.95),
    80: (0.00002, 0.002, 0.9),
}


def levels(kind: str) -> dict[str, int]:
    found: dict[str, int] = {}
    for path in sorted(SCOWL.glob(f"*-{kind}.*"), key=lambda path: path.suffix):
        for word in path.read_text("utf-8").lower().split():
            if re.fullmatch("[a-z]+", word):
                found.setdefault(word, int(path.suffix[1:]))
    return found


def main() -> None:
    words, names = levels("words"), levels("proper-names") | levels("upper")
    for length in range(4, 9):
        last = 80 if length <= 6 else 70
        rows = {w: (0.0005, 0.001, 0.05) for w, level in names.items() if level <= 70}
        for word, level in words.items():
            if level > last or len(word) != length:
                continue
            narrow, wide, accepted = SHARES[min(k for k in SHARES if k >= level)]
            stem = words.get(word[:-1], 99)
            if word.endswith("s") and not word.endswith("ss") and stem <= max(level, 35):
                narrow, wide = narrow * 0.04, wide * 0.005
            elif word.endswith("ed") and min(stem, words.get(word[:-2], 99)) <= level:
                narrow, wide = narrow * 0.25, wide * 0.05
            rows[word] = narrow, wide, accepted
        lines = ["# format 1", "word\tnarrow\twide\taccepted"]
        for word in sorted(w for w in rows if len(w) == length):
            lines.append("\t".join([word, *(f"{chance:.2g}" for chance in rows[word])]))
        text = "\n".join(lines) + "\n"
        (WORDS / f"english-{length}.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
