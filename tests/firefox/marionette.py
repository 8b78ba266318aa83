"""Drives the machine's own Firefox through Marionette, as Playwright needs a patched build."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

from support.held import eventually
from support.toolchains import require_program

# With these, Firefox looks up no name, and calls no host that a test does not name.
PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "marionette.port": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}


class Marionette:
    """Each message is its length, a colon and JSON."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.send("NewSession")

    def send(self, command, **parameters):
        body = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(body), body))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))


@contextmanager
def started_firefox(profile):
    program = shutil.which("firefox-esr") or require_program("firefox")
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    port = profile / "MarionetteActivePort"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command) as process:
        try:
            eventually(lambda: port.exists() and port.read_text())
            with (
                socket.create_connection(("127.0.0.1", int(port.read_text()))) as line,
                line.makefile("rwb") as stream,
            ):
                yield Marionette(stream)
        finally:
            process.terminate()
