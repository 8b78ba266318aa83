import argparse
from pathlib import Path

from derive_lexicon.fit import fit
from derive_lexicon.lexicon import USUAL_LENGTH, lexicon, write_files
from derive_lexicon.sources import read_sources

WORDS = Path(__file__).parents[1] / "nextprobe_seeds" / "words"


def main() -> None:
    parser = argparse.ArgumentParser("derive_lexicon", description="Derive the built-in lexicon.")
    parser.add_argument("sources", type=Path, help="folder of the downloaded sources")
    parser.add_argument("--scowl", type=Path, default="/usr/share/dict/scowl")
    parser.add_argument("--wordnet", type=Path, default="/usr/share/wordnet")
    parser.add_argument("--output", type=Path, default=WORDS, help="folder to write to")
    parser.add_argument(
        "--fit",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="write nothing, and print the weights that fit these lists of five-letter words",
    )
    args = parser.parse_args()
    try:
        sources = read_sources(args.sources, args.scowl, args.wordnet)
        if args.fit:
            lists = [set(path.read_text("utf-8-sig").lower().split()) for path in args.fit]
            for name, weight in fit(lexicon(USUAL_LENGTH, sources), lists).items():
                print(f'    "{name}": {weight:.2f},')
        else:
            write_files(sources, args.output)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
