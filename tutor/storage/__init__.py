"""What the tutor remembers between sittings: settings, progress and games to resume.

Trouble with the disk never raises. It becomes a ``problem``, a sentence for the learner, and play
goes on.
"""

from tutor.storage.folder import home
from tutor.storage.games import GameSlot, Kept
from tutor.storage.store import Store

__all__ = ["GameSlot", "Kept", "Store", "home"]
