// What the drivers of rigid-body peers share. The file "balls" holds the state, as state.WriteBalls writes it.
// Each line of standard input is a command, and gets a line in answer: "version", "step N" or "write".
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

/** @typedef {{x: number, y: number}} Point */

/**
 * @type {Record<"step" | "width" | "height" | "gravity" | "friction" | "restitution", number>
 *   & {peer: Record<"Scale" | "Substeps" | "Hertz" | "Prediction", number> & {Boxes: boolean}}}
 */
export const settings = JSON.parse(process.argv[2]);

const scale = settings.peer.Scale;
const [X, Y, VX, VY, RADIUS, MASS, FIELDS] = [0, 1, 3, 4, 6, 7, 8];
const numbers = new Float64Array(new Uint8Array(readFileSync("balls")).buffer);

/** The balls at the start, in the peer's lengths. */
export const balls = Array.from({ length: numbers.length / FIELDS }, (_, i) => {
  const ball = numbers.subarray(i * FIELDS);
  const radius = ball[RADIUS] * scale;
  return { x: ball[X] * scale, y: ball[Y] * scale, vx: ball[VX] * scale, vy: ball[VY] * scale, radius, density: ball[MASS] / (Math.PI * radius ** 2) };
});

const [w, h, thick] = [(settings.width * scale) / 2, (settings.height * scale) / 2, scale / 2];

/** The walls of the box, each as half its width and height, and its centre. */
export const walls = [
  [w + 2 * thick, thick, w, -thick],
  [thick, h, -thick, h],
  [thick, h, 2 * w + thick, h],
  [w + 2 * thick, thick, w, 2 * h + thick],
];

/**
 * Answers commands until the input ends.
 * @param {string} npmName
 * @param {() => void} step
 * @param {(i: number) => [Point, Point]} positionAndVelocity
 */
export async function serve(npmName, step, positionAndVelocity) {
  /** @type {Record<string, (steps: number) => string>} */
  const commands = {
    version() {
      const { name, version } = JSON.parse(readFileSync(`../node_modules/${npmName}/package.json`, "utf8"));
      return `version: ${name} ${version}, Node.js ${process.versions.node}`;
    },
    step(steps) {
      const began = performance.now();
      for (let i = 0; i < steps; i++) step();
      return `seconds: ${(performance.now() - began) / 1000}`;
    },
    write() {
      for (let i = 0; i < balls.length; i++) {
        const [p, v] = positionAndVelocity(i);
        numbers.set([p.x / scale, p.y / scale], i * FIELDS + X);
        numbers.set([v.x / scale, v.y / scale], i * FIELDS + VX);
      }
      writeFileSync("balls", numbers);
      return "written";
    },
  };
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, number] = line.split(" ");
    console.log(commands[name](Number(number)));
  }
  process.exit(); // a library's idle threads would keep it alive
}
