"""`--agent addin:FILE`: a JavaScript module, run by Node with the environment's API as globals."""

import hashlib
import shlex
import shutil
from pathlib import Path

from mootbox._agents.command import CommandAgent
from mootbox._scenario.model import Scenario
from mootbox._session.model import AgentIdentity
from mootbox.kit import InputError


class AddinAgent(CommandAgent):
    def __init__(self, name: str, scenario: Scenario) -> None:
        file, bridge = Path(name).expanduser(), scenario.environment_type.bridge
        if bridge is None:
            raise InputError(
                f"{scenario.id} cannot be played by an add-in: its environment has no JavaScript "
                "API. Name the scenarios to run."
            )
        if not file.is_file():
            raise InputError(f"addin: there is no file '{name}'. Write addin:FILE.mjs.")
        if (node := shutil.which("node")) is None:
            raise InputError(
                "addin: needs Node.js 18 or later, and there is no `node` on the PATH. "
                "Install it from nodejs.org."
            )
        super().__init__(shlex.join([node, str(bridge.runner), str(file.absolute())]))
        fingerprint = hashlib.sha256(file.read_bytes()).hexdigest()
        self.identity = AgentIdentity(name=f"addin:{name}", fingerprint=fingerprint)
