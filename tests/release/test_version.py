"""Every package and every front gives the one version, which is `nextprobe.__version__`."""

import re

import pytest

from nextprobe import Client, __version__
from nextprobe_server.cli.program import run
from support.held import light_server
from support.toolchains import ROOT
from support.web import get, metric

_IN_NPM = r'"name": "nextprobe",\s*"version": "(.*?)"'
_IN_MAVEN = r"<artifactId>nextprobe(?:-client)?</artifactId>\s*<version>(.*?)<"
MENTIONS = {
    "CHANGELOG.md": r"\A# Changelog\s+(?:## Unreleased\n(?s:.*?))?## (\d\S*)",
    "clients/go/client.go": r'const Version = "(.*?)"',
    "clients/java/README.md": _IN_MAVEN,
    "clients/java/example/pom.xml": _IN_MAVEN,
    "clients/java/pom.xml": _IN_MAVEN,
    "clients/typescript/README.md": r"nextprobe-(\S+)\.tgz",
    "clients/typescript/package-lock.json": _IN_NPM,
    "clients/typescript/package.json": _IN_NPM,
}


@pytest.mark.parametrize("file", MENTIONS)
def test_a_file_names_the_version(file):
    assert set(re.findall(MENTIONS[file], (ROOT / file).read_text("utf-8"))) == {__version__}


def test_a_server_says_its_version():
    with light_server(http_port=0) as server, Client(server.address) as client:
        assert client.list_games().version == __version__
        assert metric(server.http_address, "nextprobe_build_info", version=__version__) == 1
        assert get(server.http_address, "/openapi.json").json["info"]["version"] == __version__


def test_the_program_says_its_version(capsys):
    with pytest.raises(SystemExit):
        run(["--version"])
    assert capsys.readouterr().out == f"nextprobe {__version__}\n"
