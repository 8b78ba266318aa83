"""Follows the project's Dockerfile with no container engine, in a folder and never as root.

The folder stands for /opt/nextprobe, and the system's Python for the base image.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from string import Template

from support.toolchains import ROOT

_HOME = "/opt/nextprobe"


def instructions():
    """Gives each instruction's keyword and the rest of its text."""
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    return [line.split(maxsplit=1) for line in lines if line and not line.startswith("#")]


class Image:
    def __init__(self, folder):
        self.home = Path(folder) / "nextprobe"
        self.commands = {}
        self._arguments = {}
        (user,) = (text for keyword, text in instructions() if keyword == "USER")
        self.user, group = map(int, user.split(":"))
        self._identity = {}
        if os.geteuid() == 0:
            self._identity = {"user": self.user, "group": group, "extra_groups": []}
            os.chown(folder, self.user, group)
        # The tests' own Python may lie where that user cannot reach it, so it comes last.
        path = f"/usr/local/bin:/usr/bin:/bin:{Path(sys.base_prefix, 'bin')}"
        self.variables = {"PATH": path, "HOME": "/nonexistent", "TMPDIR": str(folder)}

    def build(self):
        for keyword, text in instructions():
            self._follow(keyword, text.replace(_HOME, str(self.home)))

    def options(self, **variables):
        """Gives the arguments for `subprocess` that run a command as a container would."""
        return {"cwd": self.home, "env": self.variables | variables, **self._identity}

    def _follow(self, keyword, text):
        match keyword:
            case "ARG" | "ENV":
                known = self._arguments | self.variables
                pairs = (Template(word).substitute(known).split("=") for word in shlex.split(text))
                (self._arguments if keyword == "ARG" else self.variables).update(pairs)
            case "WORKDIR":
                assert text == str(self.home)
                self.home.mkdir()
            case "COPY":
                *sources, target = text.split()
                for source in sources:
                    self._copy(ROOT / source, self.home / target)
            case "RUN":
                self._run(text)
            case "USER":
                subprocess.run(["chmod", "-R", "a-w", self.home], check=True)
            case "HEALTHCHECK" | "ENTRYPOINT" | "CMD":
                self.commands[keyword] = json.loads(text[text.index("[") :])
            case _:
                assert keyword in ("FROM", "EXPOSE")

    def _copy(self, source, target):
        if source.is_dir():
            shutil.copytree(source, target)
        else:
            target.mkdir(exist_ok=True)
            shutil.copy(source, target)

    def _run(self, script):
        if self._identity:
            subprocess.run(["chown", "-R", str(self.user), self.home], check=True)
        # These say how this machine reaches its packages.
        network = ("PIP_", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_")
        passed = {
            name: text for name, text in os.environ.items() if name.upper().startswith(network)
        }
        command = "sh", "-c", script
        ended = subprocess.run(command, capture_output=True, text=True, **self.options(**passed))
        assert ended.returncode == 0, ended.stdout + ended.stderr
