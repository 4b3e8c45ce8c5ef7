// The plant as meshes: x is east, y is up and z is south. Devices of a shape share one draw call.

import { getThemeColor } from "../components/theme.js";
import { getAreaLabel } from "../format.js";
import * as three from "../vendor/three.js";
import { buildGeometry } from "./shapes.js";

const MAX_DETAILED_DEVICES = 500;
const MAX_LABELED_FLOORS = 120;

export function buildModel(plant, scene) {
  const devices = Object.entries(plant.devices);
  const isDetailed = devices.length <= MAX_DETAILED_DEVICES;
  const getShape = ([, device]) => (isDetailed ? (plant.kinds[device.kind].shape ?? "box") : "plain");
  const instances = new Map();
  const meshes = [...Map.groupBy(devices, getShape)].map(([shape, shapeDevices]) => {
    const geometry = buildGeometry(shape, plant.unit);
    const mesh = new three.InstancedMesh(
      geometry,
      new three.MeshLambertMaterial({ vertexColors: true }),
      shapeDevices.length,
    );
    shapeDevices.forEach(
      (
        [
          id,
          {
            position: [east, north, up],
          },
        ],
        index,
      ) => {
        mesh.setMatrixAt(index, new three.Matrix4().makeTranslation(east, up, -north));
        instances.set(id, { mesh, index, top: new three.Vector3(east, up + geometry.boundingBox.max.y, -north) });
      },
    );
    return Object.assign(mesh, { castShadow: true, userData: shapeDevices.map(([id]) => id) });
  });
  scene.add(...meshes, buildStructure(plant, isDetailed));
  if (plant.floors.length <= MAX_LABELED_FLOORS)
    scene.add(...plant.floors.map((floor) => buildFloorLabel(floor, plant.unit)));
  const bounds = new three.Box3().setFromObject(scene);
  addLights(scene, bounds, isDetailed);
  return { instances, meshes, bounds };
}

/** Floors with a low kerb, and a post under each device that stands above its floor. */
function buildStructure({ floors, devices, unit }, isDetailed) {
  const blocks = []; // [west, south, east, north, bottom, top, color]
  const [floorColor, kerbColor] = ["--floor", "--kerb"].map((name) => new three.Color(getThemeColor(name)));
  const thickness = 0.16 * unit;
  for (const {
    sides: [w, s, e, n],
    level,
  } of floors) {
    blocks.push([w + thickness, s + thickness, e - thickness, n - thickness, level - 0.4 * unit, level, floorColor]);
    const kerbs = [
      [w, s, w + thickness, n],
      [e - thickness, s, e, n],
      [w, s, e, s + thickness],
      [w, n - thickness, e, n],
    ];
    blocks.push(...kerbs.map((sides) => [...sides, level - 0.4 * unit, level + 0.2 * unit, kerbColor]));
  }
  for (const {
    area,
    position: [x, y, up],
  } of isDetailed ? Object.values(devices) : []) {
    const { level } = floors.find((floor) => floor.area === area);
    if (up > level) blocks.push([x - thickness, y - thickness, x + thickness, y + thickness, level, up, kerbColor]);
  }
  const mesh = new three.InstancedMesh(new three.BoxGeometry(), new three.MeshLambertMaterial(), blocks.length);
  blocks.forEach(([w, s, e, n, bottom, top, color], index) => {
    const size = new three.Matrix4().makeScale(e - w, top - bottom, n - s);
    mesh.setMatrixAt(index, size.setPosition((w + e) / 2, (bottom + top) / 2, -(s + n) / 2));
    mesh.setColorAt(index, color);
  });
  return Object.assign(mesh, { receiveShadow: true, castShadow: true });
}

/** A text label along the floor's south edge. */
function buildFloorLabel({ area, sides: [west, south, east], level }, unit) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 768, height: 80 });
  const context = Object.assign(canvas.getContext("2d"), {
    font: "600 58px Inter",
    letterSpacing: "3px",
    fillStyle: getThemeColor("--ink-3"),
  });
  const name = (getAreaLabel(area) ?? "").toUpperCase();
  context.fillText(name, 2, 64, 764);
  const maxWidth = (east - west - 2 * unit) * (768 / Math.min(768, context.measureText(name).width + 4));
  const width = Math.min(maxWidth, Math.max(15 * unit, (east - west) * 0.55));
  const map = Object.assign(new three.CanvasTexture(canvas), { anisotropy: 8, colorSpace: three.SRGBColorSpace });
  const plane = new three.PlaneGeometry(width, width / 9.6).rotateX(-Math.PI / 2);
  plane.translate(west + unit + width / 2, level + 0.05 * unit, -south - 0.7 * unit - width / 19.2);
  return new three.Mesh(plane, new three.MeshBasicMaterial({ map, transparent: true, depthWrite: false }));
}

function addLights(scene, bounds, hasShadows) {
  const center = bounds.getCenter(new three.Vector3());
  const radius = bounds.getSize(new three.Vector3()).length() / 2;
  const sun = new three.DirectionalLight(0xffffff, 1.05);
  sun.position.set(-0.45, 1.3, 0.55).multiplyScalar(radius).add(center);
  sun.target.position.copy(center);
  sun.castShadow = hasShadows;
  Object.assign(sun.shadow, { radius: 5, normalBias: radius / 300, intensity: 0.6 }).mapSize.set(1024, 1024);
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 4 * radius });
  scene.add(sun, sun.target, new three.HemisphereLight(0xffffff, 0xaab1ba, 2.2));
}
