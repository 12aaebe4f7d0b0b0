"""The course as a static site, with Python in the learner's browser."""
