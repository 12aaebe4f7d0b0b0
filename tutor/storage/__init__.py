"""What the tutor remembers between sittings: settings, progress and the learner's games.

Trouble with the disk never raises. It becomes a ``problem``, a sentence for the learner, and play
goes on.
"""

from tutor.storage.games import Library, TableIds
from tutor.storage.records import GameRecord
from tutor.storage.store import Store
from tutor.storage.upgrade import open_library
from tutor.system.home import home

__all__ = ["GameRecord", "Library", "Store", "TableIds", "home", "open_library"]
