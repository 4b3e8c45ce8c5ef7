"""The registry of dialects, each implemented in its own module."""

from handrail.fleet.dialect import Dialect
from handrail.fleet.dialects.homeassistant import HomeAssistantDialect
from handrail.fleet.dialects.mapped import MappedDialect
from handrail.fleet.dialects.native import NativeDialect
from handrail.fleet.dialects.shelly import ShellyDialect
from handrail.fleet.dialects.sparkplug import SparkplugDialect
from handrail.fleet.dialects.tasmota import TasmotaDialect
from handrail.fleet.dialects.zigbee2mqtt import Zigbee2MqttDialect

# A device that announces itself in two dialects is drafted in the earlier one.
DIALECTS: dict[str, type[Dialect]] = {
    "zigbee2mqtt": Zigbee2MqttDialect,
    "tasmota": TasmotaDialect,
    "shelly": ShellyDialect,
    "sparkplug": SparkplugDialect,
    "homeassistant": HomeAssistantDialect,
    "native": NativeDialect,
    "mapped": MappedDialect,
}
