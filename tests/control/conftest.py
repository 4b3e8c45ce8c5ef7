"""The control process with an in-memory broker and a fake clock."""

import asyncio
import json
from functools import partial

import pytest
from sqlalchemy import create_engine

from handrail.control import process as role
from handrail.domain.commands import Command
from handrail.domain.requests import ProposedToolCall
from handrail.messaging.bus import MessageBus
from handrail.messaging.messages import ROUTES, ApprovalDecision, DirectProposal
from handrail.messaging.signing import ROLES, Signer, create_missing_keys
from handrail.mqtt import connection
from handrail.plant.site import Site
from handrail.store.tables import HISTORY
from tests.support.control_harness import NOON, PLANT, REQUESTER, STATE, build_gate, create_memory_ledger


class FakeMqttSession:
    """A fake connection to the broker."""

    def __init__(
        self, process: ControlProcessHarness, broker, login, site_directory, version, deliver, refused
    ):
        self._process, self.deliver, self.refused = process, deliver, refused
        self.topics, self.closed = set(), process.loop.create_future()
        process.session = self

    async def open(self):
        pass

    async def subscribe(self, filters):
        self.topics |= (topics := {topic for topic, _ in filters})
        self.deliver([(t, payload, True) for t, payload in self._process.retained.items() if t in topics])
        return []

    async def unsubscribe(self, filters):
        pass

    def publish(self, topic, publication):
        self._process.published.append(publication)
        if publication.retain:
            self._process.retained[topic] = publication.payload

    def flush(self):
        pass

    def close(self):
        if not self.closed.done():
            self.closed.set_result("closed")


class ControlProcessHarness:
    def __init__(self, site_directory, plant):
        self.now, self._elapsed, self._call_count = NOON, 0.0, 0
        self.loop = asyncio.new_event_loop()
        self.loop.time = lambda: self._elapsed
        self.site = Site(site_directory)
        self.site.plant_file.write_text(plant)
        vars(self.site)["plant"] = build_gate(plant).plant
        create_missing_keys(self.site.keys)
        self.signers = {name: Signer(self.site.keys, name) for name in ROLES}
        self.ledger, self.history = create_memory_ledger(), create_engine("sqlite://")
        HISTORY.create_all(self.history)
        self.published, self.retained, self.ready_count = [], {}, 0
        self.task = self.bus = self.session = None

    def create_bus(self, site, name):
        self.bus = MessageBus(site, name, lambda: self.now)
        return self.bus

    def open_database(self, site, schema):
        engine = self.ledger.engine if schema == "ledger" else self.history
        engine.dispose = lambda: None  # It outlives a restart, as a file would.
        return engine

    def connect(self) -> ControlProcessHarness:
        """Starts control, up to its wait for another instance's heartbeat."""
        self.stop()
        self.ready_count = 0
        self.task = self.loop.create_task(role.serve(self.site, self._count_ready))
        self.advance_time(0)
        for device, values in STATE.items():
            self.report_state(device, **values)
        return self

    def start(self) -> ControlProcessHarness:
        self.connect().advance_time(0.25)
        return self

    def stop(self):
        if self.task:
            self.task.cancel()
            self.advance_time(0)

    def advance_time(self, seconds):
        self.now += seconds
        self._elapsed += abs(seconds)
        for _ in range(30):
            self.loop.call_soon(self.loop.stop)
            self.loop.run_forever()

    def deliver_payload(self, topic, payload, *, retained=False):
        async def deliver_to_session():
            if self.session and topic in self.session.topics:
                self.session.deliver([(topic, payload, retained)])

        self.loop.run_until_complete(deliver_to_session())

    def sign_message(self, message, signer=None):
        route = ROUTES[type(message)]
        return self.signers[signer or route.signers[0]].sign(route.topic, message, self.now)

    def send_message(self, message, signer=None):
        self.deliver_payload(ROUTES[type(message)].topic, self.sign_message(message, signer))

    def report_state(self, device, **values):
        self.deliver_payload(f"p/{device}/state", json.dumps(values).encode())

    def ack_command(self, command):
        ack = {"id": command.id, "result": "applied"}
        self.deliver_payload(f"p/{command.device}/cmd/ack", json.dumps(ack).encode())

    def generate_correlation_id(self):
        self._call_count += 1
        return f"call-{self._call_count}"

    def build_step(self, device, value):
        return ProposedToolCall.from_action(self.site.plant, device, "set_fan_speed", value, "A reason.")

    def propose_change(self, device, value, *, signer="console", **options) -> Command | None:
        call = DirectProposal(
            correlation_id=self.generate_correlation_id(),
            requester=REQUESTER,
            steps=(self.build_step(device, value),),
            **options,
        )
        self.send_message(call, signer)
        return next(iter(self.ledger.list_request_commands(call.correlation_id)), None)

    def approve_command(self, command):
        self.send_message(
            ApprovalDecision(
                correlation_id=self.generate_correlation_id(),
                id=command.id,
                decision="approve",
                operator="approver",
            )
        )

    def get_outcome(self, command):
        return self.ledger.get_command(command.id).outcome

    def list_published(self, type_or_topic):
        """The published messages of a message type, or on a topic."""
        topic = type_or_topic if isinstance(type_or_topic, str) else ROUTES[type_or_topic].topic
        return [publication for publication in self.published if publication.topic == topic]

    def list_published_field(self, type_or_topic, field_name):
        return [
            json.loads(publication.payload)[field_name] for publication in self.list_published(type_or_topic)
        ]

    @property
    def sent_values(self):
        return [json.loads(p.payload)["value"] for p in self.published if p.topic.endswith("/cmd")]

    @property
    def entry_kinds(self):
        return [entry.kind for entry in self.ledger.iterate_entries()]

    def _count_ready(self):
        self.ready_count += 1


@pytest.fixture
def plant_text():
    return PLANT


@pytest.fixture
def process(tmp_path, monkeypatch, plant_text):
    """Not started yet."""
    process = ControlProcessHarness(tmp_path, plant_text)
    monkeypatch.setattr(connection, "MqttSession", partial(FakeMqttSession, process))
    monkeypatch.setattr(role, "MessageBus", process.create_bus)
    monkeypatch.setattr(role, "open_database", process.open_database)
    monkeypatch.setattr(role, "Gate", lambda _: build_gate(plant_text))
    yield process
    process.stop()
    process.loop.close()
