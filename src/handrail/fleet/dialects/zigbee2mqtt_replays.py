"""Distinguishes a Zigbee2MQTT device's reports from the bridge's cache replays, without `last_seen`.

A replay is an ordinary live message. The bridge sends one for each device shortly after it starts, and 30 s
after Home Assistant's birth message. A payload with a new value comes from the device, except after a
restart: the cache is saved every 5 minutes, so a crash restores older values.
"""

from dataclasses import dataclass
from typing import Any

STARTUP_WINDOW_S = 10.0
# Around the bridge's 30 s timer.
BIRTH_WINDOW_S = (28.0, 40.0)
# A bridge that has connected may also publish its retained messages again, 2 s later.
REPEAT_WINDOW_S = 3.0
# The bridge changes these keys without a device report.
_BRIDGE_KEYS = frozenset(("update", "update_available", "device"))
_UNCACHED_KEY = "action"


@dataclass
class _ReplayWindow:
    start: float = 0.0
    end: float = 0.0
    repeat_s: float = 0.0  # How long it stays open after its first replay.


class ReplayDetector:
    """Tracks the replay windows of one device."""

    def __init__(self, stale_after: float) -> None:
        self._stale_after = stale_after
        self._startup, self._birth = _ReplayWindow(), _ReplayWindow()
        self._previous: dict[str, Any] = {}
        self._may_have_restarted = False
        self._reported_at: float | None = None

    def handle_bridge_online(self, now: float, *, retained: bool) -> None:
        self._may_have_restarted = True
        if retained:  # The bridge or Home Assistant may have started just before this subscription.
            self._startup = _ReplayWindow(now, now + BIRTH_WINDOW_S[1])
        else:
            self._startup = _ReplayWindow(now, now + STARTUP_WINDOW_S, REPEAT_WINDOW_S)
            if self._birth.end <= now:  # A bridge that starts also acts on a retained birth message.
                self.handle_birth(now)

    def handle_birth(self, now: float) -> None:
        """Home Assistant has published `online` on its status topic."""
        start = now + BIRTH_WINDOW_S[0]
        is_pending = now < self._birth.end and self._birth.start < start
        self._birth = _ReplayWindow(
            self._birth.start if is_pending else start, now + BIRTH_WINDOW_S[1], REPEAT_WINDOW_S
        )

    def record_retained(self, payload: dict[str, Any]) -> None:
        self._previous = self._previous or payload

    def check_payload(self, payload: dict[str, Any], now: float, *, is_polled: bool) -> float | None:
        """Returns None if the live `payload` comes from the device, or else the time at which replays end."""
        previous, self._previous = self._previous, payload
        is_comparable = bool(previous) and not (
            self._may_have_restarted and self._is_open(self._startup, now)
        )
        self._may_have_restarted = False
        is_changed = any(
            value not in (None, "") and (value != previous.get(key) or key == _UNCACHED_KEY)
            for key, value in payload.items()
            if key not in _BRIDGE_KEYS
        )
        if not (is_changed and is_comparable):
            if windows := [window for window in (self._startup, self._birth) if self._is_open(window, now)]:
                for window in windows:
                    window.end = min(window.end, now + window.repeat_s)
                return max(window.end for window in windows)
            # An unchanged payload does not refresh a silent device, unless it may be a /get response.
            is_silent = self._reported_at is not None and now - self._reported_at > self._stale_after
            if is_silent and not is_changed and (not is_polled or now < self._birth.end):
                return max(now, self._birth.end)
        self._reported_at = now
        return None

    @staticmethod
    def _is_open(window: _ReplayWindow, now: float) -> bool:
        return window.start <= now < window.end
