"""TypeScript's requests are plain objects, which no compiler checks in JavaScript or from JSON."""

import pytest
from grpc import StatusCode

from nextprobe.v1 import solver_pb2 as pb

pytestmark = pytest.mark.parametrize("language", ["typescript"], indirect=True)

GAME = {"name": "word-guess"}
METHODS = list(pb.DESCRIPTOR.services_by_name["SolverService"].methods)


def places(message, path=""):
    """Each field below a message, with its path and a function that puts a value there."""
    for field in message.fields:
        here = path + field.json_name + ("[0]" if field.is_repeated else "")

        def put(value, field=field):
            return {field.json_name: [value] if field.is_repeated else value}

        yield field, here, put
        if field.message_type:
            for inner, there, below in places(field.message_type, f"{here}."):
                yield inner, there, lambda value, put=put, below=below: put(below(value))


@pytest.fixture
def refused(driver, scripted):
    def refused(rpc, plain, path):
        error = driver.call(scripted.address, rpc, plain=plain).error
        assert scripted.calls == []
        assert (error.code, error.field) == (StatusCode.INVALID_ARGUMENT, path)
        assert error.message.startswith(f"{path or 'the request'}: ")
        return error.message

    return refused


@pytest.mark.parametrize("rpc", ["SuggestProbe", "Candidates"])
@pytest.mark.parametrize(
    ("plain", "path", "words"),
    [
        ({"notebook": {"rejected_words": ["trace"]}}, "notebook.rejected_words", "rejectedWords"),
        ({"notebook": {"game": GAME}, "rows": []}, "rows", "the fields here are: notebook, "),
        ({"constructor": 1}, "constructor", "no such field"),
        ({"engine": "TABLE"}, "engine", '"TABLE" is none of'),
        ({"engine": 2}, "engine", "2 is none of"),
        ({"notebook": {"game": "word-guess"}}, "notebook.game", "name, round, rules"),
        ({"notebook": {"rows": [["trace", "BBBBB"]]}}, "notebook.rows[0]", "probe, feedback"),
        ({"notebook": {"rows": [{}, None]}}, "notebook.rows[1]", "must be an object"),
        ({"notebook": {"knownWords": "trace"}}, "notebook.knownWords", "must be an array"),
        ({"notebook": {"knownWords": [{"text": "trace"}]}}, "notebook.knownWords[0]", "string"),
        ("word-guess", "", "must be an object"),
    ],
)
def test_what_would_be_lost_is_refused(refused, rpc, plain, path, words):
    assert words in refused(rpc, plain, path)


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
def test_every_message_and_enum_says_what_it_allows(refused, method):
    assert "no such field" in refused(method.name, {"odd": 1}, "odd")
    for field, path, put in places(method.input_type):
        if field.message_type:
            message = refused(method.name, put({"odd": 1}), f"{path}.odd")
            assert message.endswith(", ".join(f.json_name for f in field.message_type.fields))
        elif field.enum_type:
            message = refused(method.name, put("KNUTH"), path)
            assert message.endswith(", ".join(value.name for value in field.enum_type.values))


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
def test_no_value_is_sent_as_another(refused, method):
    for field, path, put in places(method.input_type):
        if field.cpp_type == field.CPPTYPE_BOOL:
            assert refused(method.name, put("false"), path).endswith("true or false")
        elif field.cpp_type == field.CPPTYPE_STRING:
            assert refused(method.name, put(True), path).endswith("a string")
        elif not (field.message_type or field.enum_type):
            assert refused(method.name, put(""), path).endswith("a number")


def test_a_good_request_arrives_whole(driver, scripted):
    scripted.script = [pb.SuggestProbeResponse()]
    notebook = {"game": GAME, "rejectedWords": ["trace"], "rows": None}
    plain = {"notebook": notebook, "strategy": "STRATEGY_KNUTH", "effort": None}
    assert driver.call(scripted.address, "SuggestProbe", plain=plain).error is None
    assert pb.SuggestProbeRequest.FromString(scripted.calls[0].data) == pb.SuggestProbeRequest(
        notebook={"game": GAME, "rejected_words": ["trace"]}, strategy=pb.STRATEGY_KNUTH
    )


def test_an_unknown_option_is_refused(node, scripted):
    script = """
        import { Client } from "nextprobe";
        const address = process.argv[1];
        const show = (error) => console.log(String(error));
        try { new Client(address, { ca_file: "ca.pem" }); } catch (error) { show(error); }
        await new Client(address).listGames({}, { timeout: 5 }).catch(show);
    """
    printed = node(script, scripted.address)
    assert printed.splitlines() == [
        "TypeError: ca_file: no such option; the options are: token, tls, caFile, timeoutMs",
        "TypeError: timeout: no such option; the options are: timeoutMs, signal",
    ]
