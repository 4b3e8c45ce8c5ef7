// Updates the state from the live stream, and records connection errors.

import { loadAlarms } from "./alarms.js";
import { get, put, streamEvents } from "./api.js";
import { awaitsApproval, getServerTime, state, storeCommands, updateState } from "./state.js";
import { useEffect } from "./vendor/preact.js";

const IDLE_TIMEOUT_MS = 4000;
const RETRY_DELAY_MS = 1000;
const HIDDEN_POLL_MS = 10_000;
const ALARMS_POLL_S = 3;
const MAX_SUBSCRIBED_DEVICES = 200;

const subscriptions = new Set();
let streamId = null;
let alarmsLoadedAt = 0;
let streamController = new AbortController();
let skipRetryDelay = () => {};
let lastSync = Promise.resolve();

export function reconnect() {
  streamController.abort();
  setTimeout(() => skipRetryDelay());
}

export async function runLiveUpdates() {
  document.addEventListener("visibilitychange", reconnect);
  for (;;) {
    // A browser allows six connections to a host, so a hidden tab only polls, for the count in its title.
    await (document.hidden ? pollPendingCount() : consumeStream()).catch(() => {});
    streamId = null;
    updateState({ connected: false, healthRevision: state.healthRevision + 1 });
    await new Promise((resolve) => {
      skipRetryDelay = resolve;
      setTimeout(resolve, document.hidden ? HIDDEN_POLL_MS : RETRY_DELAY_MS);
    });
  }
}

async function pollPendingCount() {
  updateState({
    pendingCountWhileHidden: new Set((await get("approvals")).filter(awaitsApproval).map((command) => command.request))
      .size,
  });
}

async function consumeStream() {
  const controller = new AbortController();
  streamController = controller;
  let idleTimer = setTimeout(() => controller.abort(), IDLE_TIMEOUT_MS);
  try {
    for await (const [name, data] of streamEvents("GET", "live", { signal: controller.signal })) {
      clearTimeout(idleTimer);
      if (name === "hello") await handleHello(data);
      else if (name === "error") updateState({ connectionError: data.error });
      else applyUpdate(data);
      idleTimer = setTimeout(() => controller.abort(), IDLE_TIMEOUT_MS);
    }
  } finally {
    clearTimeout(idleTimer);
    controller.abort();
  }
}

async function handleHello(hello) {
  const [me, plant] = await Promise.all([
    get("session"),
    state.plant?.version === hello.plant ? state.plant : get("plant"),
  ]);
  streamId = hello.stream;
  updateState({ me, plant });
  syncSubscriptions();
}

function applyUpdate({ status, health = {}, readings = {}, commands = [], changed = [] }) {
  const isFirstUpdate = !state.connected;
  const getStatusKey = (snapshot) => JSON.stringify([snapshot?.broker, snapshot?.pauses]);
  if (isFirstUpdate) {
    state.commands.clear();
    state.health.clear();
    updateState({ connected: true, connectionError: "", epoch: state.epoch + 1 });
  }
  if (isFirstUpdate || Object.keys(health).length || (status && getStatusKey(status) !== getStatusKey(state.status))) {
    state.healthRevision += 1;
  }
  if (status) updateState({ status, clockOffset: status.now - performance.now() / 1000 });
  for (const [id, deviceHealth] of Object.entries(health)) state.health.set(id, deviceHealth);
  for (const [id, points] of Object.entries(readings)) state.readings.set(id, { points, at: getServerTime() });
  if (commands.length) storeCommands(commands);
  // Alarms in a flood, and shelved ones, change without an event.
  if (isFirstUpdate || changed.includes("alarms") || Math.abs(getServerTime() - alarmsLoadedAt) > ALARMS_POLL_S) {
    alarmsLoadedAt = getServerTime();
    loadAlarms();
  }
  updateState();
}

/** Serializes the requests, so that the server applies the latest subscription last. */
function syncSubscriptions() {
  const currentSync = lastSync.then(async () => {
    if (lastSync !== currentSync || !streamId) return;
    const devices = [...new Set([...subscriptions].flat())].filter((id) => Object.hasOwn(state.plant.devices, id));
    await put(`live/${streamId}`, { devices: devices.slice(0, MAX_SUBSCRIBED_DEVICES) }).catch(reconnect);
  });
  lastSync = currentSync;
}

/** Subscribes to the readings of `devices` while the component is mounted. */
export function useReadings(devices) {
  useEffect(() => {
    subscriptions.add(devices);
    syncSubscriptions();
    return () => {
      subscriptions.delete(devices);
      syncSubscriptions();
    };
  }, [devices.join()]);
}
