import subprocess

import pytest

from nextprobe.rpcs import RPCS
from nextprobe.v1 import solver_pb2 as pb

NAMES = {*pb.DESCRIPTOR.message_types_by_name, *pb.DESCRIPTOR.enum_types_by_name}


def only(language):
    return pytest.mark.parametrize("language", [language], indirect=True)


@pytest.mark.parametrize("rpc", RPCS)
def test_every_rpc_of_the_proto_is_a_method(driver, scripted, rpc):
    response = RPCS[rpc].response()
    scripted.script = [response]
    assert driver.call(scripted.address, rpc).messages == [response]


@only("java")
def test_a_star_import_makes_no_name_ambiguous(built, pytestconfig, tmp_path):
    fields = "".join(f"{name} a{name};" for name in NAMES)
    source = tmp_path / "Names.java"
    source.write_text(f"import nextprobe.v1.*; class Names {{ {fields} }}")
    command = ["javac", "-cp", "build/java/*", source]
    result = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@only("typescript")
def test_no_name_hides_a_global_of_javascript(node):
    taken = set(node("console.log(...Object.getOwnPropertyNames(globalThis))").split())
    assert "Error" in taken
    assert NAMES & taken == set()


@only("typescript")
def test_v1_exports_only_the_messages_the_enums_and_the_service(node):
    exported = node('console.log(...Object.keys(await import("nextprobe/v1")))').split()
    assert set(exported) == NAMES | {"SolverServiceClient", "SolverServiceService"}


@only("typescript")
def test_the_plain_stubs_of_grpc_js_can_serve_and_call(node):
    printed = node("""
        const grpc = await import("@grpc/grpc-js");
        const v1 = await import("nextprobe/v1");
        const server = new grpc.Server();
        server.addService(v1.SolverServiceService, {
          computeFeedback: ({ request }, answer) =>
            answer(null, v1.ComputeFeedbackResponse.create({ feedback: request.probe })),
        });
        server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (_, port) => {
          const plain = grpc.credentials.createInsecure(), direct = { "grpc.enable_http_proxy": 0 };
          const stub = new v1.SolverServiceClient(`127.0.0.1:${port}`, plain, direct);
          const request = v1.ComputeFeedbackRequest.create({ probe: { text: "RGBY" } });
          stub.computeFeedback(request, (_, { feedback }) => {
            console.log(feedback.text, v1.SolverServiceService.computeFeedback.path);
            stub.close();
            server.forceShutdown();
          });
        });
    """)
    assert printed.split() == ["RGBY", "/nextprobe.v1.SolverService/ComputeFeedback"]


@only("go")
@pytest.mark.usefixtures("toolchain")
def test_the_client_of_go_exports_no_field(pytestconfig):
    folder = pytestconfig.rootpath / "clients/go"
    manual = subprocess.check_output(["go", "doc", ".", "Client"], cwd=folder, text=True)
    assert "type Client struct {\n\t// Has unexported fields.\n}" in manual
