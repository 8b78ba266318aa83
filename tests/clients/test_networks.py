"""Proxies, and TLS to an IP address."""

import pytest
import trustme
from grpc import StatusCode

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.serving import Certificate
from support.held import eventually, light_server
from support.proxy import LOCAL_HOSTS, REMOTE, refusing_proxy


def test_only_a_call_to_another_machine_goes_through_a_proxy(built, scripted):
    with refusing_proxy() as proxy, built.driven(**proxy.variables) as driver:
        for host in LOCAL_HOSTS:
            scripted.script = [pb.ListGamesResponse()]
            answer = driver.call(scripted.address.replace("127.0.0.1", host))
            assert (answer.error, proxy.targets) == (None, [])
        eventually(lambda: driver.call(REMOTE, timeoutMs=300).error and proxy.targets)
    assert set(proxy.targets) == {REMOTE}


def test_a_token_leaves_this_machine_in_the_clear_only_on_request(built):
    with refusing_proxy() as proxy, built.driven(**proxy.variables) as driver:
        refusal = driver.call(REMOTE, token="sesame").refusal
        assert f"the token would cross the network to {REMOTE} in the clear" in refusal
        assert "sesame" not in refusal
        assert proxy.targets == []
        for tls in True, False:
            assert driver.call(REMOTE, token="sesame", tls=tls, timeoutMs=100).error


@pytest.mark.parametrize("named", ["127.0.0.1", "127.0.0.2"])
def test_tls_to_an_ip_address_needs_a_certificate_for_it(driver, tmp_path, named):
    authority, ca, pem = trustme.CA(), tmp_path / "ca.pem", tmp_path / "server.pem"
    authority.cert_pem.write_to_path(ca)
    issued = authority.issue_cert(named, "localhost", "ip-address.invalid")
    issued.private_key_and_cert_chain_pem.write_to_path(pem)
    with light_server(certificate=Certificate(pem, pem)) as server:
        if named == "127.0.0.1":
            assert driver.call(server.address, caFile=ca).messages[0].games
        else:
            error = driver.call(server.address, caFile=ca, timeoutMs=500).error
            assert error.code in (StatusCode.UNAVAILABLE, StatusCode.DEADLINE_EXCEEDED)


@pytest.mark.parametrize("language", ["typescript"], indirect=True)
def test_node_is_never_given_an_ip_address_as_a_server_name(node, tmp_path):
    """Current Node refuses one, while older releases only warn."""
    script = """
        import tls from "node:tls";
        import { Client } from "nextprobe";
        tls.connect = ({ servername }) => { console.log(servername); process.exit(); };
        await new Client(process.argv[1], { tls: true }).listGames({});
    """
    with light_server() as server:
        assert node(script, server.address) == "ip-address.invalid\n"
        assert node(script, server.address.replace("127.0.0.1", "localhost")) == "localhost\n"
