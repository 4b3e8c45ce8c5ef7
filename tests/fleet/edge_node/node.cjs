// An edge node with one freezer, on Eclipse Tahu's client. Usage: node node.cjs mqtt://host:port
const client = require("sparkplug-client").newClient({
  serverUrl: process.argv[2],
  username: "edge",
  password: "edge",
  groupId: "plant",
  edgeNode: "n1",
  clientId: "edge-n1",
});
const properties = {
  engUnit: { type: "String", value: "°C" },
  engLow: { type: "Double", value: -30 },
  engHigh: { type: "Double", value: 0 },
};
const setpoint = { name: "Setpoint", alias: 1, type: "Int16", value: -18, properties };
const air = { name: "Air/Temperature", alias: 2, type: "Float", value: -17.3 };
let born = false;

function birth() {
  const rebirth = { name: "Node Control/Rebirth", type: "Boolean", value: false };
  client.publishNodeBirth({ timestamp: Date.now(), metrics: [rebirth] });
  client.publishDeviceBirth("freezer", { timestamp: Date.now(), metrics: [setpoint, air] });
  born = true;
}

function report({ alias, type, value }) {
  client.publishDeviceData("freezer", { timestamp: Date.now(), metrics: [{ alias, type, value }] });
}

client.on("birth", () => {
  birth();
  console.log("born");
});
client.on("ncmd", ({ metrics }) => metrics[0].name === "Node Control/Rebirth" && metrics[0].value && birth());
client.on("dcmd", (_device, { metrics }) => {
  if (Number(metrics[0].alias) === setpoint.alias) {
    setpoint.value = metrics[0].value;
    console.log(setpoint.value);
    report(setpoint);
  }
});
setInterval(() => born && report(air), 200);
