"""The Dockerfile's commands build a server that works. `support.dockerfile` says how they run."""

import platform
import re
import subprocess
import sys
from tempfile import TemporaryDirectory

import psutil
import pytest

from nextprobe import Client, __version__
from nextprobe_server.serving import Certificate
from support.certificates import make_certificates
from support.dockerfile import Image
from support.held import PATIENCE, light_server
from support.programs import messages_until, started
from support.toolchains import ROOT


@pytest.mark.wheel
@pytest.mark.skipif(platform.machine() != "x86_64", reason="the default CPU is x86-64")
def test_the_image_serves_a_game_unprivileged_with_no_compiling_and_only_with_a_token():
    # Other users cannot enter pytest's own folders.
    with TemporaryDirectory() as folder:
        image = Image(folder)
        image.build()
        serve = image.commands["ENTRYPOINT"] + image.commands["CMD"]
        free = {"NEXTPROBE_PORT": "0", "NEXTPROBE_HTTP_PORT": "0"}
        with started(*serve, **image.options(**free)) as refused:
            assert "anyone who can reach 0.0.0.0" in refused.communicate(timeout=PATIENCE)[1]
            assert refused.returncode == 2

        chosen = {"NEXTPROBE_HOST": "127.0.0.1", "NEXTPROBE_TOKEN": "t", "NEXTPROBE_PROCESSES": "2"}
        with started(*serve, **image.options(**free, **chosen)) as server:
            messages = "".join(messages_until(server, "Serving on"))
            assert psutil.Process(server.pid).uids().effective != 0
            port = re.search(r"HTTP is at \S+:(\d+) ", messages)[1]
            checking = image.options(**chosen, NEXTPROBE_HTTP_PORT=port)
            assert subprocess.run(image.commands["HEALTHCHECK"], **checking).returncode == 0
            with Client(re.search(r"Serving on (\S+),", messages)[1], token="t") as client:
                assert client.list_games().version == __version__
                assert client.suggest_probe("mothfolio", ["0012=1,1"]).proven_optimal
                assert client.suggest_probe("word-guess", ["trade=BYBBG"]).suggestions
            server.terminate()
            messages += server.communicate(timeout=PATIENCE)[1]
        assert server.returncode == 0
        # The folder is read-only, so a kernel that the build had left out would bring a warning.
        assert "NUMBA_CACHE_DIR" not in messages
        assert subprocess.run(image.commands["HEALTHCHECK"], **checking).returncode == 1


@pytest.mark.parametrize("has_tls", [False, True])
def test_the_health_check_passes_only_while_the_server_is_serving(has_tls, tmp_path):
    files = make_certificates(tmp_path)
    certificate = Certificate(files.chain, files.key) if has_tls else None
    with light_server(http_port=0, certificate=certificate) as server:
        host, port = server.http_address.split(":")
        variables = {"NEXTPROBE_HOST": host, "NEXTPROBE_HTTP_PORT": port}
        command = sys.executable, "-S", ROOT / "server/check_health.py"
        assert subprocess.run(command, env=variables).returncode == 0
        for front in server._fronts:
            front.report(is_serving=False)
        assert subprocess.run(command, env=variables).returncode == 1
