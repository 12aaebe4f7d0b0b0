"""Pictures of positions. The charts are in ``charts``."""

from tutor.picture.still import bundle, html, in_words, svg

__all__ = ["bundle", "html", "in_words", "svg"]
