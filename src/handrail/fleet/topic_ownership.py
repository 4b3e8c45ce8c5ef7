"""Maps topics to their owners, so that a command cannot reach another device or a gateway's API."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from handrail.fleet.dialect import CommandNotSentError, Dialect
from handrail.plant.mqtt_mapping import RESERVED_TOPIC_ROOT

_RESERVED_TOPICS = re.compile(
    rf"{RESERVED_TOPIC_ROOT}(/.*)?|\$.*|homeassistant/(status|.*/config)|tasmota/discovery/.*|shellies/command"
    r"|.+/bridge/(request|config)(/.*)?|(.+/)?(tasmotas|sonoffs)/.*|spBv1\.0/STATE/.*"
)


def get_command_topics(device: Dialect, *, include_disabled: bool = False) -> dict[str, str]:
    """Command topics by action name. Actions that the dialect cannot send are omitted."""
    topics = {}
    for name, action in (device.kind.declared_actions if include_disabled else device.kind.actions).items():
        with contextlib.suppress(CommandNotSentError):
            topics[name] = device.get_command_topic(action)
    return topics


def iter_topic_ancestors(topic: str) -> Iterator[str]:
    """Yields `topic`, then each of its parent topics."""
    while topic:
        yield topic
        topic = topic.rpartition("/")[0]


class TopicOwnershipIndex:
    def __init__(self, devices: Iterable[Dialect] = ()) -> None:
        self._owner_by_root: dict[str, Dialect] = {}
        self._devices_by_report_topic: dict[str, list[Dialect]] = defaultdict(list)
        self._devices_by_command_topic: dict[str, list[Dialect]] = defaultdict(list)
        for device in devices:
            self.add_device(device)

    def add_device(self, device: Dialect) -> None:
        for root in device.get_topic_roots():
            self._owner_by_root.setdefault(root, device)
        for topic, _ in device.iter_subscriptions():
            self._devices_by_report_topic[topic].append(device)
        for topic in set(get_command_topics(device, include_disabled=True).values()):
            self._devices_by_command_topic[topic].append(device)

    def find_owner(self, topic: str) -> Dialect | None:
        """The device whose topic tree contains `topic`; for a gateway's tree, one of its devices."""
        return next(
            (
                self._owner_by_root[ancestor]
                for ancestor in iter_topic_ancestors(topic)
                if ancestor in self._owner_by_root
            ),
            None,
        )

    def list_devices_using(self, topic: str) -> list[Dialect]:
        return [*self._devices_by_report_topic.get(topic, ()), *self._devices_by_command_topic.get(topic, ())]

    def find_topic_conflict(self, device: Dialect, topic: str, *, allow_shared: bool = True) -> str | None:
        """Why `device` may not be commanded on `topic`, or None.

        `allow_shared` lets several devices use one command topic.
        """
        if _RESERVED_TOPICS.fullmatch(topic) or re.search(r"[+#]", topic):
            return f"{topic} is reserved"
        holders = [
            self._owner_by_root[ancestor]
            for ancestor in iter_topic_ancestors(topic)
            if ancestor in self._owner_by_root
        ]
        others = [other for other in holders if other.device.dialect != device.device.dialect]
        if device not in (readers := self._devices_by_report_topic.get(topic, [])) or not allow_shared:
            others += readers
        others += [] if allow_shared else self._devices_by_command_topic.get(topic, [])
        other = next((other for other in others if other is not device), None)
        return None if other is None else f"{topic} is among the topics of {other.name}"
