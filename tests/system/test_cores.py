"""How many cores a hub allows."""

import pytest

from tutor.system.cores import cores


@pytest.mark.parametrize(
    ("limit", "expected"), [("1.5", 2), ("0.1", 1), ("99", 8), ("0", 8), ("inf", 8), ("many", 8)]
)
def test_the_tighter_of_the_systems_limit_and_the_hubs_counts(monkeypatch, limit, expected):
    monkeypatch.setattr("loky.cpu_count", lambda: 8)
    monkeypatch.delenv("CPU_LIMIT", raising=False)
    assert cores() == 8
    monkeypatch.setenv("CPU_LIMIT", limit)
    assert cores() == expected
