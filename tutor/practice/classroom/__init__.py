"""A whole class's reports, as one page and one spreadsheet."""

from tutor.practice.classroom.page import class_page, tally
from tutor.practice.classroom.roll import Roll, read_folder
from tutor.practice.classroom.sheet import class_csv

__all__ = ["Roll", "class_csv", "class_page", "read_folder", "tally"]
