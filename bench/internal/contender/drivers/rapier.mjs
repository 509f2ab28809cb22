// Steps discs in a box with Rapier.
import rapier from "@dimforge/rapier2d-simd-compat";
import { balls, serve, settings, walls } from "./session.mjs";

const { Scale: scale, Substeps: substeps, Hertz: hertz, Prediction: prediction } = settings.peer;
const { step, gravity, friction, restitution } = settings;
await rapier.init();

const world = new rapier.World({ x: 0, y: -gravity * scale });
world.timestep = step;
world.integrationParameters.numSolverIterations = substeps;
world.integrationParameters.contact_natural_frequency = hertz;
world.integrationParameters.normalizedPredictionDistance = prediction;

for (const [halfX, halfY, x, y] of walls) {
  world.createCollider(rapier.ColliderDesc.cuboid(halfX, halfY).setTranslation(x, y).setFriction(friction).setRestitution(restitution));
}
const bodies = balls.map(({ x, y, vx, vy, radius, density }) => {
  const body = world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(x, y).setLinvel(vx, vy).setCanSleep(false));
  world.createCollider(rapier.ColliderDesc.ball(radius).setDensity(density).setFriction(friction).setRestitution(restitution), body);
  return body;
});

await serve(
  "@dimforge/rapier2d-simd-compat",
  () => world.step(),
  (i) => [bodies[i].translation(), bodies[i].linvel()],
);
