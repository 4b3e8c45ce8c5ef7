"""Simulates the healthy demo plant without a broker, and lists the alarms that are raised.

python benchmarks/healthy_week.py [--days 7] [--step 2] [--seed 0]
"""

import argparse
import itertools
import time
from importlib.resources import files

from handrail.fleet.cache import StateCache
from handrail.plant.alarm_rule_index import AlarmRuleIndex
from handrail.plant.loader import parse_plant
from handrail.simulator.plant import SimulatedPlant
from handrail.watch.alarms.device_monitor import DeviceMonitor
from handrail.watch.alarms.manager import AlarmManager

START = 1_800_000_000.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=float, default=7)
    parser.add_argument("--step", type=float, default=2, help="seconds between reports")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    plant = parse_plant((files("handrail.simulator") / "demo.yaml").read_bytes())
    rule_index, cache, ids, now = AlarmRuleIndex(plant), StateCache(plant), itertools.count(), START
    manager = AlarmManager(plant, rule_index, (), now, lambda: str(next(ids)))
    monitor = DeviceMonitor(
        plant, rule_index, manager, lambda *point: cache.read_point(*point, now), cache.is_offline
    )
    monitor.handle_connection_change(True, now)
    simulated, alarm_count = SimulatedPlant(plant, now, options.seed), 0
    while (now := now + options.step) <= START + options.days * 86400:
        for device, values in simulated.run_step(now).items():
            cache.store_report(device, dict(values), now, is_state=False)
            monitor.handle_report(device)
        monitor.evaluate_devices(now)
        manager.process_tick(now)
        for alarm in manager.drain_updates().raised:
            alarm_count += 1
            print(f"hour {(now - START) / 3600:.1f}, {alarm.name}: {alarm.text.en}", flush=True)
    print(f"{alarm_count} alarms in {options.days:g} days of reports every {options.step:g} s", end="")
    print(f" ({time.process_time():.0f} s of CPU)")


if __name__ == "__main__":
    main()
