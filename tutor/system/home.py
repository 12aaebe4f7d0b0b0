"""Where the tutor keeps its own files."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """``KLONDIKE_TUTOR_HOME``, or else the platform's folder for an application's data."""
    if chosen := os.environ.get("KLONDIKE_TUTOR_HOME"):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    return platformdirs.user_data_path("klondike-tutor", appauthor=False)
