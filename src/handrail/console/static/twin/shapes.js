// The geometry for each `shape` of the plant file, in units of an eighth of the usual distance between devices.

import { BoxGeometry, BufferAttribute, CylinderGeometry, mergeGeometries } from "../vendor/three.js";

const createBox = (width, height, depth, x, y, z) =>
  new BoxGeometry(width, height, depth).translate(x, y + height / 2, z);
const createVerticalCylinder = (radius, height, x, y, z, topRadius = radius) =>
  new CylinderGeometry(topRadius, radius, height, 32).translate(x, y + height / 2, z);
const createHorizontalCylinder = (radius, length, x, y) =>
  new CylinderGeometry(radius, radius, length, 24).rotateZ(Math.PI / 2).translate(x, y, 0);

const SCALE = 0.8;

// Each part is [brightness, geometry].
const SHAPES = {
  plain: () => [[1, createBox(4, 2.6, 4, 0, 0, 0)]],
  box: () => [
    [0.5, createBox(3.3, 0.3, 3.3, 0, 0, 0)],
    [1, createBox(3.6, 3.4, 3.6, 0, 0.3, 0)],
    [0.4, createBox(1.5, 0.8, 0.1, -0.6, 2.3, 1.8)],
    [0.8, createVerticalCylinder(0.45, 1, 0.8, 3.7, -0.8)],
  ],
  cabinet: () => [
    [0.5, createBox(7.2, 0.3, 2.8, 0, 0, 0)],
    [1, createBox(7.6, 2.6, 3.2, 0, 0.3, 0)],
    ...[0, 2.3].flatMap((x) => [
      [0.9, createVerticalCylinder(1.05, 0.25, x, 2.9, 0)],
      [0.35, createVerticalCylinder(0.88, 0.28, x, 2.9, 0)],
    ]),
    ...[0.8, 1.3, 1.8, 2.3].map((y) => [0.45, createBox(2, 0.2, 0.1, -2.3, y, 1.6)]),
  ],
  room: () => [
    [1, createBox(6, 3.6, 6, 0, 0, 0)],
    [0.5, createBox(1.7, 2.7, 0.14, -1.2, 0, 3)],
    [0.8, createBox(2.2, 0.7, 1.5, 1.2, 3.6, -1.4)],
  ],
  drum: () => [
    [0.5, createBox(4.4, 0.3, 2, 0, 0, 0)],
    [1, createHorizontalCylinder(0.9, 2.2, -0.9, 1.3)],
    [0.5, createHorizontalCylinder(0.35, 1, 0.5, 1.3)],
    [1, createHorizontalCylinder(1.1, 1, 1.4, 1.4)],
    [0.8, createVerticalCylinder(0.35, 0.9, 1.4, 2.2, 0)],
  ],
  tank: () => [
    [1, createVerticalCylinder(2.4, 4.6, 0, 0, 0)],
    [1, createVerticalCylinder(2.4, 0.6, 0, 4.6, 0, 0.6)],
    ...[1.3, 3.2].map((y) => [0.6, createVerticalCylinder(2.45, 0.14, 0, y, 0)]),
  ],
  panel: () => [
    [1, createBox(3.2, 3, 0.8, 0, 0, 0)],
    ...[0.4, 1, 1.6, 2.2].map((y) => [0.45, createBox(2.5, 0.35, 0.95, 0, y, 0)]),
  ],
};

export function buildGeometry(shape, unit) {
  const parts = SHAPES[shape]().map(([brightness, part]) =>
    part.setAttribute(
      "color",
      new BufferAttribute(new Float32Array(part.attributes.position.count * 3).fill(brightness), 3),
    ),
  );
  const merged = mergeGeometries(parts).scale(SCALE * unit, SCALE * unit, SCALE * unit);
  merged.computeBoundingBox();
  return merged;
}
