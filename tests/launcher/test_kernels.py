from tutor.launcher.kernels import IDLE_SECONDS, MOST_KERNELS, Lesson, to_shut_down


def shut(*lessons, now):
    return [lesson.session for lesson in to_shut_down(lessons, now)]


def test_following_links_shuts_down_the_oldest_lessons():
    lessons = [Lesson(str(n), started=n, active=n) for n in range(5)]
    assert shut(*lessons, now=10) == ["0", "1"]


def test_of_lessons_first_seen_together_the_later_ones_are_kept():
    lessons = [Lesson(str(n), started=0, active=0) for n in range(5)]
    assert shut(*lessons, now=10) == ["0", "1"]


def test_a_game_outlives_a_walk_through_the_course_with_a_move_in_every_lesson():
    running = [Lesson("game", started=0, active=30, clicks=range(10, 30))]
    for now in range(60, 16 * 60, 60):
        running.append(Lesson(str(now), now, now, clicks=[now, now + 1]))
        running = [lesson for lesson in running if lesson.session not in shut(*running, now=now)]
        assert len(running) <= MOST_KERNELS
        assert (running[0].session, running[-1].session) == ("game", str(now))


def test_the_lesson_played_last_and_the_one_just_opened_are_kept():
    lessons = [
        Lesson("back here", started=0, active=99, clicks=[99]),
        Lesson("played", started=1, active=50, clicks=range(30, 50)),
        Lesson("played most", started=2, active=90, clicks=range(50, 90)),
        Lesson("just opened", started=100, active=100),
    ]
    assert shut(*lessons, now=100) == ["played"]


def test_a_running_cell_is_never_interrupted():
    lessons = [Lesson(str(n), n, n, busy=n == 0) for n in range(5)]
    assert shut(*lessons, now=10) == ["1"]
    assert shut(*lessons, now=2 * IDLE_SECONDS) == ["1", "2", "3", "4"]


def test_a_closed_lesson_goes_soon_unless_it_holds_a_game():
    closed, played = Lesson("closed", 0, 0, open=False), Lesson("played", 0, 0, [0], open=False)
    assert shut(closed, played, now=10) == []
    assert shut(closed, played, now=600) == ["closed"]
    assert shut(played, now=IDLE_SECONDS + 1) == ["played"]
