"""The course as ``course.toml`` describes it: its order, its parts, and what completes a lesson."""

from tutor.practice.course.choice import course, use_course, use_course_home
from tutor.practice.course.model import Course, Goal, Lesson
from tutor.practice.course.notebooks import read_notebook, shipped_folder
from tutor.practice.course.reading import COURSE_FILE, read_course, shipped_course

__all__ = [
    "COURSE_FILE",
    "Course",
    "Goal",
    "Lesson",
    "course",
    "read_course",
    "read_notebook",
    "shipped_course",
    "shipped_folder",
    "use_course",
    "use_course_home",
]
