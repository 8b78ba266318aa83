"""Says where one description of the surface would break a program that was written for another."""

from inspect import Parameter, Signature

_BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def breaks(released, today):
    return [
        f"{name} was `{was}`, and is " + (f"`{today[name]}`" if name in today else "gone")
        for name, was in released.items()
        if name not in today or not _keeps(was, today[name])
    ]


def _keeps(was, now):
    (kind, *old), (new_kind, *new) = was.split(), now.split()
    if new_kind not in (kind, f"static-{kind}"):
        return False
    match kind.removeprefix("static-"):
        case "call" | "async":
            return _keeps_parameters(_parameters(old), _parameters(new))
        case "fields":
            return new[: len(old)] == old
        case "class" | "flags":
            return set(old) <= set(new)
        case "requires":
            return set(new) <= set(old)
        case "types":
            return all(_accepts(new, word) for word in old)
        case _:
            # A tuple is among these, as a further field would break a program that unpacks it.
            return new == old


def _accepts(words, word):
    forms = (f"{word}:", f"{word}:".replace("integer:", "number:"))
    return any(form.startswith(f"{wider}:") for form in forms for wider in words)


def _parameters(words):
    scope = {}
    exec(f"def function({', '.join(words).replace('=', '=None')}): ...", scope)
    return list(Signature.from_callable(scope["function"]).parameters.values())


def _keeps_parameters(old, new):
    successors = []
    for place, was in enumerate(old):
        if was.kind in _VARIADIC:
            matches = [now for now in new if now.kind is was.kind]
        elif was.kind is Parameter.KEYWORD_ONLY:
            matches = [now for now in new if now.kind in _BY_NAME and now.name == was.name]
        else:
            matches = [now for now in new[place : place + 1] if now.kind in _BY_POSITION]
            if was.kind in _BY_NAME:
                matches = [now for now in matches if now.kind in _BY_NAME and now.name == was.name]
        if not matches or (_is_required(matches[0]) and not _is_required(was)):
            return False
        successors.append(matches[0])
    return not any(_is_required(now) for now in new if now not in successors)


def _is_required(parameter):
    return parameter.default is Parameter.empty and parameter.kind not in _VARIADIC
