"""The tutor: habits, ranking, hints, explanations, fair odds, questions and review."""
