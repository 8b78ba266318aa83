"""Asks for the candidates of one notebook through each front, so that a test can compare them.

`Fronts.candidates(front, game, rules, rows)` gives an `Outcome`. `rules` are as in a request, and
may hold `words.text`, which the command line gets as a file. A row is text or a JSON value.
"""

import io
import json
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import NamedTuple

from nextprobe import Client, NextprobeError
from nextprobe_server.cli.program import run
from nextprobe_solver import InputError, Solver
from support.web import SERVICE, call_tool, running, send

FRONTS = ["arguments", "text-file", "json-file", "library", "python", "http", "mcp"]
TEXT_FRONTS = ["pasted", "mcp-text", "mcp-json"]
"""These take all the rows in one string."""
PAGE = 1_000

_FLAGS = {"marks_per_row": "false-marks"}
_FILES = {"text": "--words", "secrets": "--words", "extra_probes": "--extra-probes"}
_TOOL_ARGUMENTS = {"text": "words_text", "secrets": "words"}


class Outcome(NamedTuple):
    """It has the first page of candidates with the warnings, or else the error's message."""

    candidates: list | None = None
    warnings: tuple = ()
    error: str | None = None


@contextmanager
def open_fronts(folder):
    """Starts a server for the fronts that need one. Files are written in `folder`."""
    with running() as server:
        server.warm_up()
        with Client(server.address) as client:
            yield Fronts(server, client, folder)


class Fronts:
    def __init__(self, server, client, folder):
        self.server, self.client, self._folder, self._solver = server, client, folder, Solver()

    def candidates(self, front, game, rules=None, rows=(), board=None):
        return getattr(self, f"_{front.replace('-', '_')}")(game, rules or {}, list(rows), board)

    def _library(self, game, rules, rows, board):
        catalog = self._solver.catalog
        try:
            notebook = catalog.notebook(catalog.game(game, None, rules), rows).board(board)
            page = self._solver.list_candidates(notebook, page_size=PAGE)
        except InputError as error:
            return Outcome(error=str(error))
        return Outcome([notebook.game.text(code) for code in page.candidates], page.status.warnings)

    def _python(self, game, rules, rows, board):
        try:
            page = self.client.list_candidates(game, rows, rules=rules, board=board, page_size=PAGE)
        except NextprobeError as error:
            return Outcome(error=error.message)
        return Outcome([code.text for code in page.candidates], tuple(page.warnings))

    def _http(self, game, rules, rows, board):
        rules = rules | {
            name: f"{name}_{rules[name]}".upper().replace("-", "_")
            for name in rules.keys() & {"feedback_kind", "probe_rule"}
        }
        notebook = {"game": {"name": game, "rules": rules}, "rows": rows}
        body = {"notebook": notebook, "board": board, "pageSize": PAGE}
        reply = send(self.server.http_address, f"{SERVICE}ListCandidates", body)
        return _of_json(reply.json) if reply.status == 200 else Outcome(error=reply.json["message"])

    def _mcp(self, game, rules, rows, board):
        flat = {_TOOL_ARGUMENTS.get(name, name): value for name, value in _flat(rules)}
        flat |= {"game": game, "rows": rows, "board": board, "page_size": PAGE}
        result = call_tool(self.server.http_address, "list_candidates", **flat)
        answer = result["structuredContent"]
        if result.get("isError"):
            return Outcome(error=answer["message"])
        return Outcome(answer.get("candidates", []), tuple(answer.get("warnings", ())))

    def _arguments(self, game, rules, rows, board):
        return self._command(game, rules, board, *map(as_text, rows))

    def _text_file(self, game, rules, rows, board):
        lines = ["---", *map(as_text, rows)]  # With no first line, a row in JSON makes a JSON file.
        file = self._saved("rows.txt", "\n".join(lines))
        return self._command(game, rules, board, "--notebook", file)

    def _json_file(self, game, rules, rows, board):
        file = self._saved("rows.json", json.dumps({"game": game, "rules": rules, "rows": rows}))
        return self._command("", {}, board, "--notebook", file)

    def _mcp_text(self, game, rules, rows, board):
        return self._mcp(game, rules, "\n".join(map(as_text, rows)), board)

    def _mcp_json(self, game, rules, rows, board):
        return self._mcp(game, rules, json.dumps(rows), board)

    def _pasted(self, game, rules, rows, board):
        """The rows go to ReadNotebook as one text, and what it gives goes back, as on the page."""
        try:
            text = "\n".join(map(as_text, rows))
            read = self.client.read_notebook(game, text=text, rules=rules)
        except NextprobeError as error:
            return Outcome(error=error.message)
        outcome = self._python(game, rules, read.rows, board)
        return outcome._replace(warnings=tuple(read.warnings))

    def graded(self, game, rules, rows):
        """Gives the line that `grade` writes for the rows as a transcript, without its stamp."""
        file = self._saved("in.jsonl", json.dumps({"game": game, "rules": rules, "rows": rows}))
        out, _ = _run(
            ["grade", file, "--jobs=1", "--effort=quick", "--server", self.server.address]
        )
        return {name: x for name, x in json.loads(out).items() if name in ("grades", "error")}

    def _command(self, game, rules, board, *words):
        line = ["candidates", *[game][: bool(game)], *words, "--json", f"--limit={PAGE}"]
        line += [word for field in _flat(rules | {"board": board}) for word in self._option(*field)]
        out, err = _run(line)
        if not out:
            return Outcome(error=err.strip())
        outcome, prefix = _of_json(json.loads(out)), "nextprobe: warning: "
        printed = [x.removeprefix(prefix) for x in err.splitlines() if prefix in x]
        return outcome._replace(warnings=(*printed, *outcome.warnings))

    def _option(self, name, value):
        flag = _FLAGS.get(name, name.replace("_", "-"))
        if name in _FILES:
            return [_FILES[name], self._saved(name, value if name == "text" else "\n".join(value))]
        if isinstance(value, bool):
            return [f"--{flag}" if value else f"--no-{flag}"]
        if name == "alphabet":
            return [f"--alphabet={','.join(value)}"]
        if isinstance(value, list):
            return [f"--{flag.replace('constraints', 'constraint')}={each}" for each in value]
        return [] if value is None else [f"--{flag}={value}"]

    def _saved(self, name, text):
        (self._folder / name).write_bytes(text.encode())
        return str(self._folder / name)


def _run(line):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), suppress(SystemExit):
        run(line)
    return out.buffer.getvalue().decode(), err.getvalue()


def as_text(row):
    return row if isinstance(row, str) else json.dumps(row, ensure_ascii=False)


def _flat(rules):
    for name, value in rules.items():
        yield from _flat(value) if isinstance(value, dict) else [(name, value)]


def _of_json(page):
    return Outcome([code["text"] for code in page["candidates"]], tuple(page["warnings"]))
