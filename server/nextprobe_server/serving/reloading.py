"""Reads a server's token file and certificate again, as SIGHUP asks."""

import logging
from dataclasses import dataclass, field
from typing import Self

from nextprobe_server.serving.credentials import Certificate, Tokens
from nextprobe_server.serving.settings import Settings
from nextprobe_solver import InputError

log = logging.getLogger(__name__)


@dataclass
class Reload:
    """This is what the files hold now. A fault in one does not hold back the other."""

    tokens: Tokens | None = None
    certificate: Certificate | None = None
    faults: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, settings: Settings) -> Self:
        reload = cls()
        try:
            if file := settings.tokens.file:
                reload.tokens = Tokens.read(file)
        except InputError as error:
            reload.faults.append(f"The old tokens stay in force: {error}")
        try:
            if old := settings.certificate:
                reload.certificate = Certificate(old.chain, old.key)
        except InputError as error:
            reload.faults.append(f"The old certificate stays in force: {error}")
        return reload

    def apply(self, settings: Settings) -> None:
        if self.tokens:
            settings.tokens.replace_with(self.tokens)
        if self.certificate and settings.certificate:
            settings.certificate.replace_with(self.certificate)

    def report(self) -> None:
        for fault in self.faults:
            log.error("%s", fault)
        if self.tokens:
            log.info("Reloaded the tokens from %s", self.tokens.file)
        if self.certificate:
            log.info("Reloaded the certificate from %s", self.certificate.chain)
        if not (self.faults or self.tokens or self.certificate):
            log.info("SIGHUP changes nothing, as there is no --token-file or --tls-cert to reload")
