import argparse
from pathlib import Path

from derive_lists.lists import write_files

LISTS = Path(__file__).parents[1] / "nextprobe_seeds" / "lists"


def main() -> None:
    parser = argparse.ArgumentParser("derive_lists", description="Generate the built-in lists.")
    parser.add_argument("--output", type=Path, default=LISTS, help="folder to write to")
    args = parser.parse_args()
    try:
        write_files(args.output)
    except OSError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
