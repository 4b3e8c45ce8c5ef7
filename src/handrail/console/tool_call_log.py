"""Sends control the tool calls of outside models that propose nothing, for the audit log."""

from collections import deque
from typing import Any

from handrail.domain.principals import Principal
from handrail.messaging.bus import MessageBus
from handrail.messaging.heartbeats import HeartbeatMonitor
from handrail.messaging.messages import DirectProposal, generate_correlation_id

MAX_UNSENT_CALLS = 1000


class ToolCallLog:
    """Reads work while control is down, so their entries wait here until it is back."""

    def __init__(self, bus: MessageBus, heartbeat_monitor: HeartbeatMonitor) -> None:
        self._bus, self._heartbeat_monitor = bus, heartbeat_monitor
        self._outbox: deque[DirectProposal] = deque(maxlen=MAX_UNSENT_CALLS)
        heartbeat_monitor.on_heartbeat.append(lambda _: self._flush_outbox())

    def record_call(self, principal: Principal, tool: str, arguments: dict[str, Any]) -> None:
        tool_call = {"tool": tool, "arguments": arguments}
        self._outbox.append(
            DirectProposal(
                correlation_id=generate_correlation_id(), requester=principal, steps=(), tool_call=tool_call
            )
        )
        self._flush_outbox()

    def _flush_outbox(self) -> None:
        while self._outbox and self._heartbeat_monitor.is_up("control"):
            call = self._outbox.popleft()
            if not self._bus.send_message(call):
                return self._outbox.appendleft(call)
