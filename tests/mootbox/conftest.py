import pytest

from mootbox._run import one


@pytest.fixture
def clock(monkeypatch):
    """Lets a test say when an agent's time is up, so that none races a starved machine."""

    class Clock(one.Throttled):
        is_up = staticmethod(lambda stopwatch: False)
        excused = 0.0
        """The seconds that were given back, to any session."""

        def remaining(self):
            return -1e9 if Clock.is_up(self) else super().remaining()

        def excuse(self, seconds):
            Clock.excused += seconds
            super().excuse(seconds)

    monkeypatch.setattr(one, "Throttled", Clock)
    monkeypatch.setattr(one, "_POLL", 0.01)
    return Clock
