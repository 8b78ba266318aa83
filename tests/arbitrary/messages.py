"""Seeded requests: wild ones from the proto's descriptors, and valid ones about small boards."""

from dataclasses import replace

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message_factory import GetMessageClass

from arbitrary.texts import FLOATS, NUMBERS, odd_text
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.responses import from_enum
from nextprobe_solver import FeedbackKind, Game, Notebook, ProbeRule, Scoring
from nextprobe_solver.model.rules import fields_of
from support.random_games import all_probes, all_secrets, random_code, random_rows, random_rules

RPCS = pb.DESCRIPTOR.services_by_name["SolverService"].methods_by_name
_GAMES = ["mastermind", "mothfolio", "codebreaker", "wordle", "word-guess"]


def wild_request(rng, rpc):
    return _filled(rng, GetMessageClass(RPCS[rpc].input_type)())


def half_wild_request(rng, rpc):
    """A wholly wild request is nearly always refused at its game, before the rest is read."""
    valid, wild = valid_request(rng, rpc, small_notebook(rng)), wild_request(rng, rpc)
    fields = {field.name: value for field, value in valid.ListFields()}
    fields |= {field.name: value for field, value in wild.ListFields() if rng.random() < 0.5}
    return type(valid)(**fields)


def spoil(rng, message):
    """Gives one field, at any depth, a wild value."""
    if not message.DESCRIPTOR.fields:
        return
    inner = [
        part
        for field, value in message.ListFields()
        if field.message_type
        for part in (value if field.is_repeated else [value])
    ]
    if inner and rng.random() < 0.8:
        spoil(rng, rng.choice(inner))
        return
    field = rng.choice(message.DESCRIPTOR.fields)
    values = getattr(message, field.name)
    if field.is_repeated and values and not field.message_type and rng.random() < 0.7:
        values[rng.randrange(len(values))] = _scalar(rng, field)
    else:
        _fill(rng, message, field)


def small_notebook(rng):
    rules = random_rules(rng, max_secrets=64)
    has_marks = rules.feedback_kind is FeedbackKind.MARKS
    probe_rules = [rule for rule in ProbeRule if has_marks or rule is not ProbeRule.REUSE_HINTS]
    rows = random_rows(rng, rules, rng.randint(0, 3), false_rows=rng.random() < 0.25)
    rows = rows[: next((i + 1 for i, row in enumerate(rows) if row.wins), len(rows))]
    limit = rng.choice([0, rng.randint(max(len(rows), 1), 6)])
    scoring = Scoring(*rng.choices([1, 10, 10**6], k=3)) if limit and rng.random() < 0.5 else None
    rules = replace(rules, probe_rule=rng.choice(probe_rules), max_probes=limit, scoring=scoring)
    return Notebook(Game(rules), rows)


def valid_request(rng, rpc, notebook):
    game, message = notebook.game, _notebook(rng, notebook)
    secret, probe = (_code(rng, game, random_code(rng, game.rules)) for _ in range(2))
    asked = {
        "notebook": message,
        "engine": rng.choice([0, 0, 0, pb.ENGINE_CP_SAT, pb.ENGINE_TABLE]),
    }
    advice = asked | {
        "strategy": rng.choice(pb.Strategy.values()),
        "limit": rng.choice([0, 3, 100]),
        "effort": pb.EFFORT_QUICK,
    }
    fields = {
        "ListGames": {},
        "ComputeFeedback": {"game": message["game"], "secret": secret, "probe": probe},
        "ListCandidates": asked,
        "SuggestProbe": advice,
        "CheckNotebook": {"notebook": message, "secret": rng.choice([None, secret])},
        "DeduceFacts": {"notebook": message, "explain": len(notebook.rows) % 2 == 1},
        "ExportModel": {"notebook": message},
        "GeneratePuzzles": {"game": message["game"]},
        "ReviewNotebook": {"notebook": message, "effort": pb.EFFORT_QUICK},
        "BatchSuggestProbes": {"requests": [advice, advice | {"limit": 2}]},
        "ReadNotebook": {"notebook": message, "text": game.text((0,) * game.rules.length)},
        "PlayGame": {"game": message["game"], "probes": [probe, secret], "give_up": True},
        "GradeProbes": {
            "positions": [{"notebook": message, "probes": [probe, secret]}],
            "effort": pb.EFFORT_QUICK,
        },
    }
    return GetMessageClass(RPCS[rpc].input_type)(**fields[rpc])


def _filled(rng, message):
    for field in message.DESCRIPTOR.fields:
        if rng.random() < (0.7 if field.message_type else 0.3):
            _fill(rng, message, field)
    return message


def _fill(rng, message, field):
    value = getattr(message, field.name)
    count = rng.choice([1, 1, 2, 4, 5])
    if field.message_type:
        for part in [value.add() for _ in range(count)] if field.is_repeated else [value]:
            part.SetInParent()
            _filled(rng, part)
    elif field.is_repeated:
        value[:] = [_scalar(rng, field) for _ in range(count)]
    else:
        setattr(message, field.name, _scalar(rng, field))


def _scalar(rng, field):
    if field.name == "name" and rng.random() < 0.7:
        return rng.choice(_GAMES)
    return {
        FieldDescriptor.TYPE_STRING: odd_text(rng),
        FieldDescriptor.TYPE_INT32: rng.choice(NUMBERS),
        FieldDescriptor.TYPE_ENUM: rng.choice([1, 2, rng.choice(NUMBERS)]),
        FieldDescriptor.TYPE_DOUBLE: rng.choice(FLOATS),
        FieldDescriptor.TYPE_BOOL: rng.random() < 0.5,
    }[field.type]


def _notebook(rng, notebook):
    game = notebook.game
    rows = [
        {"probe": _code(rng, game, probe), "feedback": _feedback(rng, feedback)}
        for probe, feedback in notebook.rows
    ]
    return {"game": {"rules": _rules(rng, game)}, "rows": rows}


def _rules(rng, game):
    rules = game.rules
    fields = fields_of(rules) | {
        "feedback_kind": from_enum(rules.feedback_kind),
        "probe_rule": from_enum(rules.probe_rule),
        "scoring": rules.scoring and vars(rules.scoring),
        "custom_feedback": rules.custom_feedback and rules.custom_feedback.as_given(),
    }
    if rules.words:
        secrets, probes = (list(map(game.text, f(rules))) for f in (all_secrets, all_probes))
        weights = rng.choice([[], rng.choices([5e-324, 1, 2, 1.7e308], k=len(secrets))])
        fields["words"] = {"secrets": secrets, "extra_probes": probes, "weights": weights}
    return fields


def _code(rng, game, code):
    return _in_any_form(rng, {"symbols": code}, game.text(code))


def _feedback(rng, feedback):
    typed = vars(feedback) | {"marks": list(map(from_enum, feedback.marks))}
    del typed["unknown"], typed["names"], typed["sentence"]
    if feedback.values:
        del typed["in_place"]
    return _in_any_form(rng, typed, str(feedback))


def _in_any_form(rng, typed, text):
    return rng.choice([typed, {"text": text}, typed | {"text": text}])
