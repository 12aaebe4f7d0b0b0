"""Times as they are stored: milliseconds since 1970, by a clock that may be wrong."""

import time
from datetime import UTC, datetime, timedelta

#: A thousand years either side of 1970, which is more than a computer's clock can be wrong by.
TIMES = range(-32_000_000_000_000, 32_000_000_000_000)


def now() -> int:
    return time.time_ns() // 1_000_000


def moment(when: int) -> datetime:
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=when)


def local_moment(when: int) -> datetime:
    # Windows knows no time zone for the first day of 1970, or any earlier.
    return moment(when).astimezone() if when > 86_400_000 else moment(when)
