// Colliders in three dimensions, each drawn by casting rays at it, as internal/scenery does.

import { add, distance, dot, length, scale } from '../numbers.js';
import { lineRadius } from './flat.js';
import { Meshes } from './meshes.js';
import { outputs } from './particles.js';
import { corner, Program } from './program.js';

/** @typedef {import('../scene/camera.js').Camera} Camera */

const kinds = ['plane', 'box', 'sphere', 'cylinder', 'cone', 'capsule'];
/** How many bodies darken the floor round their feet. */
const casters = 12;

const vertex = `${corner}
uniform vec4 cover;
void main() { gl_Position = clipPlace(mix(cover.xy, cover.zw, corner()) * size, 0.); }`;

const fragment = `${outputs}
const int plane = 0, box = 1, sphere = 2, cylinder = 3, cone = 4, capsule = 5, curved = 3;
uniform mat4 body, caster[${casters}]; // three axes, each with half the size along it; the centre and the radius
uniform vec2 shadow[${casters}];       // the kind, and how far its shadow reaches
uniform int kind, casters;
uniform bool hollow, grid, bounded;
uniform vec4 color;
uniform vec2 radii; // of a cone
uniform vec3 worldUp, boundsMin, boundsMax;
uniform float lineSlope, gridStep;

struct Hit { float depth; int face; };
Hit enter, leave;

vec3 halfOf(mat4 b) { return vec3(b[0].w, b[1].w, b[2].w); }
vec3 localIn(mat4 b, vec3 p) { return (p - b[3].xyz) * mat3(b); }
vec3 eye() { return center - forward * eyeDistance; }
vec3 fromAxis(mat4 b, vec3 local) { return vec3(local.x - clamp(local.x, -b[0].w, b[0].w), local.yz); } // of a capsule
float reach() { return size.y / 2. / scale; }

void limit(float a, float b, int face) {
  if (min(a, b) > enter.depth) enter = Hit(min(a, b), face);
  if (max(a, b) < leave.depth) leave = Hit(max(a, b), face);
}

void slab(int axis, vec3 from, vec3 way) {
  float rate = abs(way[axis]) < 1e-12 ? 1e-12 : way[axis], extent = halfOf(body)[axis];
  limit((-extent - from[axis]) / rate, (extent - from[axis]) / rate, axis);
}

bool rounded(vec3 from, vec3 way) {
  float square = max(dot(way, way), 1e-20), closest = -dot(from, way) / square;
  vec3 off = from + way * closest;
  float room = body[3].w * body[3].w - dot(off, off), stretch = sqrt(max(room, 0.) / square);
  limit(closest - stretch, closest + stretch, curved);
  return room >= 0.;
}

float flare() { return (radii.y - radii.x) / (2. * body[0].w); }

// A cone is open, so a ray may pass through it only once: then it leaves without having entered.
bool meetCone(vec3 from, vec3 way) {
  float radius = radii.x + flare() * (from.x + body[0].w), growth = flare() * way.x;
  float square = dot(way.yz, way.yz) - growth * growth, halved = dot(from.yz, way.yz) - radius * growth, rest = dot(from.yz, from.yz) - radius * radius;
  float room = halved * halved - square * rest, q = -halved - (halved < 0. ? -1. : 1.) * sqrt(max(room, 0.));
  vec2 depths = vec2(min(q / square, rest / q), max(q / square, rest / q));
  bvec2 on = lessThanEqual(abs(from.x + way.x * depths), vec2(body[0].w));
  enter = Hit(all(on) ? depths.x : -1., curved);
  leave = Hit(on.y ? depths.y : depths.x, curved);
  return room >= 0. && any(on);
}

// A capsule is convex, so its rod and its two ends make one stretch of the ray.
bool meetCapsule(vec3 from, vec3 way) {
  vec2 depths = vec2(1e30, -1e30);
  for (int end = -1; end <= 1; end++) {
    enter = Hit(-1e30, 0);
    leave = Hit(1e30, 0);
    vec3 keep = vec3(end != 0, 1, 1);
    if (end == 0) slab(0, from, way);
    bool met = rounded((from - vec3(float(end) * body[0].w, 0, 0)) * keep, way * keep);
    if (met && enter.depth <= leave.depth) depths = vec2(min(depths.x, enter.depth), max(depths.y, leave.depth));
  }
  enter = Hit(depths.x, curved);
  leave = Hit(depths.y, curved);
  return depths.x <= depths.y;
}

bool meet(vec3 ray) {
  vec3 from = localIn(body, eye()), way = ray * mat3(body);
  enter = Hit(-1e30, 0);
  leave = Hit(1e30, 0);
  if (kind == plane) {
    enter.depth = -from.x / min(way.x, -1e-12);
    vec3 p = eye() + ray * enter.depth, slack = vec3(enter.depth * 1e-5);
    return way.x < 0. && (!bounded || all(greaterThanEqual(p + slack, boundsMin)) && all(lessThanEqual(p - slack, boundsMax)));
  }
  if (kind == cone) return meetCone(from, way);
  if (kind == capsule) return meetCapsule(from, way);
  if (kind != sphere) slab(0, from, way);
  if (kind == box) {
    slab(1, from, way);
    slab(2, from, way);
  } else {
    vec3 keep = vec3(kind == sphere, 1, 1);
    if (!rounded(from * keep, way * keep)) return false;
  }
  return enter.depth <= leave.depth;
}

float unshadowed(vec3 point) {
  float lit = 1.;
  for (int i = 0; i < casters; i++) {
    vec3 p = localIn(caster[i], point), past = abs(p) - halfOf(caster[i]);
    float gap = length(p) - caster[i][3].w;
    if (int(shadow[i].x) == box) gap = length(max(past, 0.));
    if (int(shadow[i].x) == cylinder) gap = length(max(vec2(past.x, length(p.yz) - caster[i][3].w), 0.));
    if (int(shadow[i].x) == capsule) gap = length(fromAxis(caster[i], p)) - caster[i][3].w;
    float near = unit(1. - gap / shadow[i].y);
    lit = min(lit, 1. - .85 * near * near);
  }
  return lit;
}

vec4 shadePlane(Hit h, vec3 ray) {
  vec3 point = eye() + ray * h.depth, local = localIn(body, point), normal = body[0].xyz;
  float line = 0.;
  for (int axis = 1; grid && axis <= 2; axis++) {
    vec3 slope = body[axis].xyz - normal * dot(ray, body[axis].xyz) / dot(ray, normal);
    float width = length(vec2(dot(slope, right), dot(slope, up))) * h.depth * lineSlope + 1e-20, cells = local[axis] / gridStep;
    line = max(line, unit(1. - abs(cells - round(cells)) * gridStep / (width * 1.2)) * unit(gridStep / (width * 12.) - .25));
  }
  vec3 off = (point - center - normal * dot(point - center, normal)) / (1.8 * reach());
  float fade = bounded ? 1. : 1. / (1. + dot(off, off));
  return vec4(color.rgb * (1. + 1.3 * line) * unshadowed(point), color.a) * fade * fade * fade;
}

vec4 shade(Hit h, vec3 ray) {
  if (kind == plane) return shadePlane(h, ray);
  vec3 local = localIn(body, eye() + ray * h.depth), room = halfOf(body) - abs(local), toEye = -normalize(ray);
  int face = h.face % 3;
  vec3 normal = h.face == curved ? mat3(body) * normalize(local * vec3(kind == sphere, 1, 1)) : body[face].xyz * sign(local[face]);
  if (kind == cone) normal = mat3(body) * normalize(vec3(-flare(), normalize(local.yz)));
  if (kind == capsule) normal = mat3(body) * normalize(fromAxis(body, local));
  vec3 lamp = normalize(-.5 * right + .8 * worldUp - .45 * forward);
  float grazing = 1. - abs(dot(normal, toEye));
  grazing *= grazing * grazing;
  if (kind == cone) return color * (.02 + .04 * max(dot(normal, lamp), 0.) + .2 * grazing);
  if (hollow) {
    if (h.face != curved) grazing /= 8.;
    return color * (.008 + .25 * grazing * grazing + .1 * grazing);
  }
  float diffuse = max(dot(normal, lamp) * .85 + .15, 0.);
  float lit = (.13 + .07 * dot(normal, worldUp) + .85 * diffuse * diffuse) * clamp(1. - .22 * (h.depth - eyeDistance) / reach(), .5, 1.25);
  if (h.face == curved) lit += .25 * grazing + .5 * pow(max(dot(normal, normalize(lamp + toEye)), 1e-3), 32.);
  float toEdge = kind == box ? min(room[(face + 1) % 3], room[(face + 2) % 3]) :
    kind == sphere || kind == capsule ? 1e20 : h.face == curved ? room.x : body[3].w - length(local.yz);
  return vec4(color.rgb * (lit + .5 * unit(1.5 - toEdge / (h.depth * lineSlope * 1.5))), color.a);
}

void main() {
  int rays = kind == plane ? 1 : 4;
  vec4 sum = vec4(0);
  float nearest = 1e30, near = eyeDistance / 100.;
  for (int i = 0; i < rays; i++) {
    vec2 pixel = gl_FragCoord.xy - size / 2. + (vec2(i, (2 * i + 1) % 5 % 4) - 1.5) / 4.;
    vec3 ray = forward + (right * pixel.x + up * pixel.y) / (scale * eyeDistance);
    if (!meet(ray) || (hollow ? leave.depth : enter.depth) < near) continue;
    vec4 front = enter.depth < near ? vec4(0) : shade(enter, ray);
    sum += hollow ? front + shade(leave, ray) * (1. - front.a) : front;
    nearest = min(nearest, kind == cone && enter.depth < near ? leave.depth : max(enter.depth, near));
  }
  if (nearest == 1e30) discard;
  gl_FragDepth = bufferDepth(nearest);
  put(sum / float(rays), false);
}`;

export class Bodies {
  /** @type {Meshes | null} */ #meshes = null;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, vertex, fragment);
  }

  /** @param {Scenery} scenery @param {Camera} camera @param {import('./program.js').Uniforms} view */
  draw({ bodies, bounds, meshes }, camera, view) {
    const reach = camera.height / 2 / camera.scale, eye = add(camera.center, camera.forward, -camera.distance);
    const power = 10 ** Math.floor(Math.log10(reach / 3));
    const solid = bodies.filter(b => b.kind !== 'plane' && b.kind !== 'mesh' && !b.glass).slice(0, casters);
    const shared = {
      ...view, worldUp: [0, camera.up, 0], bounded: Number(bounds !== null), boundsMin: bounds?.[0] ?? eye, boundsMax: bounds?.[1] ?? eye,
      lineSlope: lineRadius(camera) / (camera.scale * camera.distance), gridStep: power * ([5, 2].find(digit => digit * power <= reach / 3) ?? 1),
      casters: solid.length,
      ...solid.length && {
        caster: solid.flatMap(b => matrix(b, camera)),
        shadow: solid.flatMap(b => [kinds.indexOf(b.kind), Math.min(2 * dot(extent(b), [1, 1, 1]), 3 * reach) / 10]),
      },
    };
    // Floors go first, then solids and glass from far to near, so that soft edges blend with what lies behind.
    /** @param {Solid} b */
    const layer = b => b.glass ? 2 : Number(b.kind !== 'plane');
    for (const b of [...bodies].sort((p, q) => layer(p) - layer(q) || distance(q.center, eye) - distance(p.center, eye))) {
      this.gl.depthMask(!b.glass);
      if (b.kind === 'mesh' && meshes) (this.#meshes ??= new Meshes(this.gl)).draw(b, meshes, shared);
      if (!kinds.includes(b.kind)) continue;
      this.program.draw({
        ...shared, body: matrix(b, camera), kind: kinds.indexOf(b.kind), color: b.color, radii: b.radii ?? [0, 0],
        hollow: Number(b.hollow), grid: Number(b.grid), cover: cover(b, camera),
      });
    }
  }
}

/** @param {Solid} b @param {Camera} camera */
function matrix(b, camera) {
  const thinnest = 0.6 / (camera.project(b.center)[2] || Infinity); // or rays would miss it
  return [...b.axes.flatMap((axis, i) => [...axis, Math.max(b.half[i], thinnest)]), ...b.center, Math.max(b.radius, thinnest)];
}

/** Half the size of a box round a body. @param {Solid} b */
const extent = b => [0, 1, 2].map(i => b.radius + length(b.axes.map((axis, k) => axis[i] * b.half[k])) * (b.kind === 'box' ? Math.sqrt(3) : 1));

/** The part of the picture that a body can cover. @param {Solid} b @param {Camera} camera */
function cover(b, camera) {
  const half = extent(b);
  const corners = Array.from({ length: 8 }, (_, i) => camera.project(b.center.map((c, axis) => c + half[axis] * (i >> axis & 1 ? 1 : -1))));
  if (b.kind === 'plane' || corners.some(corner => corner[2] === 0)) return [0, 0, 1, 1];
  const [xs, ys] = [camera.width, camera.height].map((size, axis) => scale(corners.flatMap(c => [c[axis] - 2, c[axis] + 2]), 1 / size));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}
