// Loads the open alarms into the shared state.

import { get } from "./api.js";
import { state, updateState } from "./state.js";

const MAX_LISTED_ALARMS = 500;
let startedCount = 0;

export async function loadAlarms() {
  const sequence = ++startedCount;
  // The banners report a connection error.
  const responses = await Promise.all([get("alarms", { limit: MAX_LISTED_ALARMS }), get("alarms/devices")]).catch(
    () => null,
  );
  // Only a newer response replaces this one. Otherwise a console slower than the poll would never be shown.
  if (!responses || sequence < state.alarmLoadCount) return;
  const [alarms, devicesInAlarm] = responses;
  if (JSON.stringify(responses) !== JSON.stringify([state.alarms, state.devicesInAlarm])) {
    updateState({ alarms, devicesInAlarm, healthRevision: state.healthRevision + 1 });
  }
  updateState({ alarmLoadCount: sequence });
}

export const isUnacknowledged = (alarm) => ["active", "cleared"].includes(alarm.state);
