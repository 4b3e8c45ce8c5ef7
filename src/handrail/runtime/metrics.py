"""A role's /metrics, for Prometheus, and its /health. Neither exposes a device, user or secret."""

import json
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, make_server

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, make_wsgi_app
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import ThreadingWSGIServer
from prometheus_client.registry import Collector

from handrail.domain.commands import Command, Outcome
from handrail.errors import HandrailError
from handrail.messaging.bus import MessageBus
from handrail.messaging.heartbeats import HeartbeatMonitor
from handrail.messaging.messages import ROUTES
from handrail.messaging.signing import ROLES
from handrail.plant.system_alarms import BY_HOST_CHECK


class _SilentRequestHandler(WSGIRequestHandler):
    def log_message(self, format: str, *arguments: Any) -> None:
        pass


class _HealthCollector(Collector):
    def __init__(self, bus: MessageBus, heartbeat_monitor: HeartbeatMonitor) -> None:
        self._bus, self._heartbeat_monitor = bus, heartbeat_monitor

    def get_health(self) -> dict[str, bool]:
        heartbeat, has_broker = self._heartbeat_monitor.own_heartbeat, self._heartbeat_monitor.has_broker
        host_checks = {check: name not in heartbeat.failures for check, name in BY_HOST_CHECK.items()}
        return {
            "broker": has_broker,
            "serving": heartbeat.state == "ready",
            "faultless": not heartbeat.fault,
            **host_checks,
        }

    def collect(self) -> Iterable[Metric]:
        healthy = GaugeMetricFamily("handrail_healthy", "1 when the check passes.", labels=["check"])
        for check, passes in self.get_health().items():
            healthy.add_metric([check], passes)
        ignored = CounterMetricFamily(
            "handrail_messages_ignored", "Forged, repeated, retained or old messages.", labels=["topic"]
        )
        for topic, count in list(self._bus.dropped_counts.items()):
            ignored.add_metric([topic], count)
        received = CounterMetricFamily(
            "handrail_messages_received", "From the broker.", self._bus.received_count
        )
        return healthy, ignored, received


@contextmanager
def serve_metrics(bus: MessageBus, heartbeat_monitor: HeartbeatMonitor) -> Iterator[None]:
    settings, registry, health_collector = (
        bus.site.plant.metrics,
        CollectorRegistry(),
        _HealthCollector(bus, heartbeat_monitor),
    )
    registry.register(health_collector)
    ProcessCollector(registry=registry)
    _register_message_metrics(bus, registry)
    metrics_app = make_wsgi_app(registry)

    def handle_request(environment: dict[str, Any], start_response: Any) -> Any:
        if environment["PATH_INFO"] != "/health":
            return metrics_app(environment, start_response)
        health = health_collector.get_health()
        start_response(
            "200 OK" if all(health.values()) else "503 Unhealthy", [("Content-Type", "application/json")]
        )
        return [json.dumps(health).encode()]

    port = (settings.port or 0) + ROLES.index(bus.role)
    try:
        server = make_server(settings.host, port, handle_request, ThreadingWSGIServer, _SilentRequestHandler)
    except OSError as error:
        raise HandrailError(f"Cannot serve metrics on port {port} ({error}); change metrics.port.") from None
    with server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


def _register_message_metrics(bus: MessageBus, registry: CollectorRegistry) -> None:
    sent_counter = Counter("handrail_messages_sent", "Signed messages, by kind.", ["kind"], registry=registry)
    outcome_counter = Counter(
        "handrail_command_changes",
        "Commands reaching an outcome.",
        ["decision", "outcome"],
        registry=registry,
    )
    ack_latency = Histogram("handrail_ack_seconds", "From sending to `applied`.", registry=registry)

    def record_message(message: object) -> None:
        sent_counter.labels(ROUTES[type(message)].metric_label).inc()
        if isinstance(message, Command) and not message.is_in_progress:
            # Device result codes are unbounded, so they share one label.
            outcome = message.outcome if message.outcome in (None, *Outcome) else "device_result"
            outcome_counter.labels(message.decision, outcome or "none").inc()
            if outcome == Outcome.APPLIED and message.sent_at:
                ack_latency.observe(bus.clock() - message.sent_at)

    bus.on_sent.append(record_message)
