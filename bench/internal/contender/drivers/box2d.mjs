// Steps sand in a box with Box2D v3. The file "balls" holds the state, as state.WriteBalls writes it.
// Each line of standard input is a command, and gets a line in answer: "version", "step N" or "write".
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import load from "box2d3-wasm";

const { scale, substeps, hertz, step, width, height, gravity, friction, restitution } = JSON.parse(process.argv[2]);
const [X, Y, VX, VY, RADIUS, MASS, FIELDS] = [0, 1, 3, 4, 6, 7, 8];
const balls = new Float64Array(new Uint8Array(readFileSync("balls")).buffer);
const b2 = await load();

const worldDef = b2.b2DefaultWorldDef();
worldDef.gravity.Set(0, -gravity * scale);
worldDef.contactHertz = hertz;
worldDef.enableSleep = false;
const world = b2.b2CreateWorld(worldDef);

const bodyDef = b2.b2DefaultBodyDef();
const shapeDef = b2.b2DefaultShapeDef();
shapeDef.material.friction = friction;
shapeDef.material.restitution = restitution;

const ground = b2.b2CreateBody(world, bodyDef);
const [w, h, thick] = [(width * scale) / 2, (height * scale) / 2, scale / 2];
for (const [halfX, halfY, x, y] of [[w + 2 * thick, thick, w, -thick], [thick, h, -thick, h], [thick, h, 2 * w + thick, h]]) {
  b2.b2CreatePolygonShape(ground, shapeDef, b2.b2MakeOffsetBox(halfX, halfY, new b2.b2Vec2(x, y), b2.b2MakeRot(0)));
}

const bodies = [];
const circle = new b2.b2Circle();
circle.center.Set(0, 0);
bodyDef.type = b2.b2BodyType.b2_dynamicBody;
bodyDef.allowFastRotation = true;
for (let at = 0; at < balls.length; at += FIELDS) {
  bodyDef.position.Set(balls[at + X] * scale, balls[at + Y] * scale);
  bodyDef.linearVelocity.Set(balls[at + VX] * scale, balls[at + VY] * scale);
  circle.radius = balls[at + RADIUS] * scale;
  shapeDef.density = balls[at + MASS] / (Math.PI * circle.radius ** 2);
  bodies.push(b2.b2CreateBody(world, bodyDef));
  b2.b2CreateCircleShape(bodies.at(-1), shapeDef, circle);
}

const commands = {
  version() {
    const { name, version } = JSON.parse(readFileSync("../node_modules/box2d3-wasm/package.json"));
    return `version: ${name} ${version}, Node.js ${process.versions.node}`;
  },
  step(steps) {
    const began = performance.now();
    for (let i = 0; i < steps; i++) b2.b2World_Step(world, step, substeps);
    return `seconds: ${(performance.now() - began) / 1000}`;
  },
  write() {
    bodies.forEach((body, i) => {
      const [p, v] = [b2.b2Body_GetPosition(body), b2.b2Body_GetLinearVelocity(body)];
      balls.set([p.x / scale, p.y / scale], i * FIELDS + X);
      balls.set([v.x / scale, v.y / scale], i * FIELDS + VX);
    });
    writeFileSync("balls", balls);
    return "written";
  },
};
for await (const line of createInterface({ input: process.stdin })) {
  const [name, number] = line.split(" ");
  console.log(commands[name](Number(number)));
}
process.exit(); // the library's idle threads would keep it alive
