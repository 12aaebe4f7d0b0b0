"""Write each lesson's number, from course.toml, into its heading and into the links to it.

uv run python -m tools.number_lessons
"""

from tutor.practice.course import shipped_course
from tutor.practice.course.files import course_files

if __name__ == "__main__":
    course = shipped_course()
    for name, content in course_files(course).items():
        (course.folder / name).write_bytes(content)
