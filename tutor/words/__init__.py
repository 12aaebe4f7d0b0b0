"""The words that every part of the tutor shares, so that one thing is always said one way."""
