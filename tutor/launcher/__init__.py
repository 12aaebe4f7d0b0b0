"""Starting the course: the learner's copy of the lessons, and the servers that show it."""
