"""Builds the folder `skipbo/client` under the name `skipbo_client`.

A symbolic link would not survive a checkout on Windows, where the client alone can run.
"""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ClientSource(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not Path(self.root, "PKG-INFO").exists():  # An sdist has its copy already.
            build_data["force_include"]["../../skipbo/client"] = "skipbo_client"
