// Steps water and crates in a tank with LiquidFun. The file "drops" holds the drops, as state.WriteBalls writes them, and afterwards the crates too.
const { readFileSync, writeFileSync } = require("node:fs");
const load = require("liquidfun-wasm/dist/umd/Box2D.simd.js");
const { name, version } = require("liquidfun-wasm/package.json");

const { radius, iterations, width, height, gravity, step, warmUp, timed, crates, crate } = JSON.parse(process.argv[2]);
const FIELDS = 8;
const drops = new Float64Array(new Uint8Array(readFileSync("drops")).buffer);

function fill(b2) {
  const world = new b2.b2World(new b2.b2Vec2(0, -gravity));
  const tank = world.CreateBody(new b2.b2BodyDef());
  const [w, h, thick] = [width / 2, height / 2, 0.5];
  for (const [halfX, halfY, x, y] of [[w + 2 * thick, thick, w, -thick], [thick, h, -thick, h], [thick, h, width + thick, h]]) {
    const wall = new b2.b2PolygonShape();
    wall.SetAsBox(halfX, halfY, new b2.b2Vec2(x, y), 0);
    tank.CreateFixture(wall, 0);
  }
  const systemDef = new b2.b2ParticleSystemDef();
  systemDef.radius = radius;
  const water = world.CreateParticleSystem(systemDef);
  const dropDef = new b2.b2ParticleDef();
  for (let at = 0; at < drops.length; at += FIELDS) {
    dropDef.position.Set(drops[at], drops[at + 1]);
    water.CreateParticle(dropDef);
  }
  const bodies = (crates ?? []).map(([x, y]) => {
    const bodyDef = new b2.b2BodyDef();
    bodyDef.type = b2.b2_dynamicBody;
    bodyDef.position.Set(x, y);
    const body = world.CreateBody(bodyDef);
    const shape = new b2.b2PolygonShape();
    shape.SetAsBox(crate.width / 2, crate.height / 2);
    body.CreateFixture(shape, crate.density); // The water's is 1.
    return body;
  });
  return { world, water, bodies };
}

// Left to find its own binary, the library would try to fetch a path.
load({ wasmBinary: readFileSync(require.resolve("liquidfun-wasm/dist/umd/Box2D.simd.wasm")) }).then((b2) => {
  const { world, water, bodies } = fill(b2);
  const advance = (steps) => {
    for (let i = 0; i < steps; i++) world.Step(step, 1, 1, iterations);
  };
  advance(warmUp);
  const began = performance.now();
  advance(timed);
  const seconds = (performance.now() - began) / 1000;

  const positions = new Float32Array(b2.HEAPF32.buffer, b2.getPointer(water.GetPositionBuffer()), 2 * water.GetParticleCount());
  for (let i = 0; i < water.GetParticleCount(); i++) drops.set(positions.subarray(2 * i, 2 * i + 2), i * FIELDS);
  const final = new Float64Array(drops.length + bodies.length * FIELDS);
  final.set(drops);
  bodies.forEach((body, i) => final.set([body.GetPosition().x, body.GetPosition().y], drops.length + i * FIELDS));
  writeFileSync("drops", final);
  console.log(`version: ${name} ${version}, Node.js ${process.versions.node}\nseconds: ${seconds}`);
});
