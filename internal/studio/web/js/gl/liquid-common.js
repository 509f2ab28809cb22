// What the shaders of flat and deep liquids share. They follow internal/raster/liquid*.go, which explains the numbers.

import { records } from './frame.js';
import { corner } from './program.js';

export const dropVertex = `${corner}${records}
uniform int firstDrop;
uniform vec2 phaseEnds;
uniform bool bare; // drawn as a plain disc
flat out vec4 color, walls, drop; // the drop is its depth, radius, crowding and reach in pixels
flat out vec3 phase;
flat out float share;
out vec2 offset;
void main() {
  int n = gl_VertexID / 6;
  vec4 ball = uintBitsToFloat(record(firstDrop + 2 * n)), seen = project(ball.xyz);
  uvec4 look = record(firstDrop + 2 * n + 1);
  color = halves(look.xy);
  walls = vec4(unpackSnorm2x16(look.z), unpackSnorm2x16(look.w));
  float crowding = eyeDistance > 0. ? walls.x : ball.z, radius = ball.w * seen.w;
  float reach = max(radius * (bare ? 1.4 : eyeDistance > 0. ? mix(1.4, 2.8, crowding) : mix(5., 8., crowding)), 1.5);
  drop = vec4(seen.z, ball.w, crowding, reach);
  walls *= 8. * radius;
  share = 25. * radius * radius / (reach * reach);
  phase = float(n) < phaseEnds.x ? vec3(1, 0, 0) : float(n) < phaseEnds.y ? vec3(0, 1, 0) : vec3(0, 0, 1);
  offset = (corner() * 2. - 1.) * reach;
  gl_Position = seen.w > 0. ? clipPlace(seen.xy + offset, seen.z - 2. * ball.w) : vec4(2, 2, 2, 1);
}`;

export const dropInputs = `
flat in vec4 color, walls, drop;
flat in vec3 phase;
flat in float share;
in vec2 offset;
float square() { return dot(offset, offset) / (drop.w * drop.w); }
`;

/** For passes over the summed drops. */
export const sums = `
uniform sampler2D sums;
vec4 fetch(sampler2D from, ivec2 at) { return texelFetch(from, clamp(at, ivec2(0), ivec2(size) - 1), 0); }
float amountAt(ivec2 at) { return fetch(sums, at).w; }

// The part of a pixel in which the amount passes a level, its slope, and the most of it nearby.
vec3 edge(ivec2 at, float level) {
  vec4 near = vec4(amountAt(at - ivec2(1, 0)), amountAt(at + ivec2(1, 0)), amountAt(at - ivec2(0, 1)), amountAt(at + ivec2(0, 1)));
  float own = amountAt(at), slope = length(near.yw - near.xz) / 2. + 1e-6;
  return vec3(unit(.5 + (own - level) / slope) * unit(2. * own / level), slope, max(max(near.x, near.y), max(near.z, near.w)));
}

vec4 tinged(vec4 c, float part) { return vec4(mix(c.rgb, sqrt(c.rgb * c.a) * .75 + .25 * c.a, part), c.a); }
`;

/** For sprites: how much shows, through a deep liquid, of something at a depth. */
export const through = `
uniform bool submerged;
uniform sampler2D surface, amounts;
float opacity(float span) { return span / (span + 4.); }
float through(float depth) {
  if (!submerged) return 1.;
  vec2 nearest = texelFetch(surface, ivec2(gl_FragCoord.xy), 0).xy;
  vec4 sum = texelFetch(amounts, ivec2(gl_FragCoord.xy), 0);
  if (sum.w <= .3 || depth <= nearest.x) return 1.;
  float sunk = (depth - nearest.x) / nearest.y;
  return 1. - sum.y / max(sum.x, 1e-4) * unit(sunk) * (.5 + .49 * opacity(min(sunk, sum.w)));
}
`;
