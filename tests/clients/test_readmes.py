import os
import re
import shutil
import subprocess
from textwrap import indent

import pytest

EXAMPLES = {
    "go": {"go": "main.go"},
    "typescript": {"ts": "play.mts", "js": "browser/play.js"},
    "java": {"java": "src/main/java/Play.java", "xml": "pom.xml"},
}
UNTRACKED = shutil.ignore_patterns("build", "dist", "node_modules", "target")


@pytest.fixture
def folder(pytestconfig, language):
    return pytestconfig.rootpath / "clients" / language.name


@pytest.fixture
def blocks(folder):
    """The README's code blocks by their language, of which each has one."""
    found = re.findall(r"^```(\w*)\n(.*?)^```$", (folder / "README.md").read_text(), re.M | re.S)
    assert len(dict(found)) == len(found)
    return dict(found)


def test_the_readme_shows_the_example(language, folder, blocks):
    files = EXAMPLES[language.name]
    assert set(blocks) == {"sh", "text", *files}
    for kind, name in files.items():
        text = (folder / "example" / name).read_text()
        assert indent(blocks[kind], "    ") in text if kind == "xml" else blocks[kind] == text


@pytest.mark.wheel
@pytest.mark.usefixtures("toolchain")
def test_the_readme_leads_from_a_fresh_checkout_to_a_win(folder, blocks, server, tmp_path):
    checkout, project = tmp_path / "a checkout", tmp_path / "project"
    shutil.copytree(folder, checkout / "clients" / folder.name, ignore=UNTRACKED)
    shutil.copytree(folder.parents[1] / "proto", checkout / "proto")
    project.mkdir()
    # `mvn install` must not replace a client that the user has installed.
    maven = f"{os.environ.get('MAVEN_OPTS', '')} -Dmaven.repo.local={tmp_path / 'maven'}"
    environment = os.environ | {"NEXTPROBE": str(checkout), "MAVEN_OPTS": maven}
    script = blocks["sh"].replace("127.0.0.1:50051", server.address)
    output = subprocess.check_output(
        ["sh", "-euc", script], cwd=project, env=environment, text=True
    )
    assert output.endswith(blocks["text"])
