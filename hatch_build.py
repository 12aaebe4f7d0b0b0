"""Makes an editable install work in any folder, whatever the locale."""

import os
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class EditablePath(BuildHookInterface):
    """Python 3.11 reads a .pth file in the locale's encoding, so this one is all ASCII."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            self._folder = tempfile.TemporaryDirectory()
            file = Path(self._folder.name, "klondike_tutor.pth")
            root = os.fsencode(self.root)
            file.write_text(f"import os, sys; sys.path.append(os.fsdecode({root!r}))\n")
            build_data["force_include_editable"] = {str(file): file.name}
