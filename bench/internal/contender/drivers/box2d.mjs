// Steps discs or boxes in a box with Box2D v3.
import load from "box2d3-wasm";
import { balls, serve, settings, walls } from "./session.mjs";

const { Scale: scale, Substeps: substeps, Hertz: hertz, Boxes: boxes } = settings.peer;
const { step, gravity, friction, restitution } = settings;
const b2 = await load();

const worldDef = b2.b2DefaultWorldDef();
worldDef.gravity.Set(0, -gravity * scale);
worldDef.contactHertz = hertz;
worldDef.enableSleep = false;
if (restitution === 1) worldDef.restitutionThreshold = 0; // a gas's slow impacts are elastic too
const world = b2.b2CreateWorld(worldDef);

const bodyDef = b2.b2DefaultBodyDef();
const shapeDef = b2.b2DefaultShapeDef();
shapeDef.material.friction = friction;
shapeDef.material.restitution = boxes ? 0 : restitution;

const ground = b2.b2CreateBody(world, bodyDef);
for (const [halfX, halfY, x, y] of walls) {
  b2.b2CreatePolygonShape(ground, shapeDef, b2.b2MakeOffsetBox(halfX, halfY, new b2.b2Vec2(x, y), b2.b2MakeRot(0)));
}

const circle = new b2.b2Circle();
circle.center.Set(0, 0);
bodyDef.type = b2.b2BodyType.b2_dynamicBody;
bodyDef.allowFastRotation = true;
const bodies = balls.map(({ x, y, vx, vy, radius, density }) => {
  bodyDef.position.Set(x, y);
  bodyDef.linearVelocity.Set(vx, vy);
  circle.radius = radius;
  shapeDef.density = density;
  const body = b2.b2CreateBody(world, bodyDef);
  if (boxes) b2.b2CreatePolygonShape(body, shapeDef, b2.b2MakeBox(radius, radius));
  else b2.b2CreateCircleShape(body, shapeDef, circle);
  return body;
});

await serve(
  "box2d3-wasm",
  () => b2.b2World_Step(world, step, substeps),
  (i) => [b2.b2Body_GetPosition(bodies[i]), b2.b2Body_GetLinearVelocity(bodies[i])],
);
