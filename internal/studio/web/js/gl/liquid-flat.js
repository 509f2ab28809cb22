// The shaders of a flat liquid.

import { dropInputs, sums } from './liquid-common.js';
import { outputs } from './particles.js';

export const daylightCell = 8;

const threshold = 'const float threshold = 1.75;';

/** Adds up each phase's colour; and each phase's weight, with the whole amount. */
export const sumFlat = `${dropInputs}
layout(location = 0) out vec4 sum;
layout(location = 1) out vec4 first;
layout(location = 2) out vec4 second;
layout(location = 3) out vec4 third;
float falloff(float q) { q = max(1. - q, 0.); return q * q * q; }

// How much greater q is for the drop's image in a wall, and the part of the pixel on the drop's side.
vec2 mirror(vec2 way) {
  float gap = length(way);
  if (gap == 0.) return vec2(1);
  float room = gap - dot(offset, way) / gap;
  return vec2(4. * gap * max(room, 0.) / (drop.w * drop.w), unit(room + .5));
}

void main() {
  if (square() >= 1.) discard;
  vec2 a = mirror(walls.xy), b = mirror(walls.zw);
  float q = square(), open = share * a.y * b.y, core = max(1. - 10. * q, 0.);
  float weight = (falloff(q) + falloff(q + a.x) + falloff(q + b.x) + falloff(q + a.x + b.x)) * open;
  sum = vec4(phase * weight, weight + 1.5 * (1. - drop.z) * core * core * open);
  first = color * sum.x;
  second = color * sum.y;
  third = color * sum.z;
}`;

export const findSurface = `${sums}${threshold}
out vec4 result;
void main() {
  float found = 0.;
  for (int i = 0; i < ${daylightCell ** 2}; i++) {
    ivec2 at = ivec2(gl_FragCoord.xy) * ${daylightCell} + ivec2(i % ${daylightCell}, i / ${daylightCell});
    float amount = amountAt(at);
    if (amount == 0. || amount >= threshold + 1.) continue;
    vec3 e = edge(at, threshold);
    found += unit(1. - abs(e.z - threshold)) * e.y;
  }
  result = vec4(found / ${daylightCell}.);
}`;

export const spreadDaylight = `
uniform sampler2D from;
uniform vec2 along;
out vec4 result;
void main() {
  float cells = .09 * min(size.x, size.y) / ${daylightCell}., light = 0.;
  for (float away = -ceil(5. * cells); away <= ceil(5. * cells); away++) {
    ivec2 at = ivec2(floor(gl_FragCoord.xy + along * away));
    if (min(at.x, at.y) >= 0 && all(lessThan(at, textureSize(from, 0)))) light += texelFetch(from, at, 0).x * exp(-abs(away) / cells);
  }
  result = vec4(light / sqrt(2. * cells));
}`;

export const paintFlat = `${outputs}${sums}${threshold}
uniform sampler2D first, second, third, daylight;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  vec3 weights = fetch(sums, at).xyz;
  float most = max(weights.x, max(weights.y, weights.z));
  if (most < 1e-3) discard;
  vec3 shares = max(1. - (1. - weights / most) / .2, 0.), e = edge(at, threshold);
  shares /= (shares.x + shares.y + shares.z) * max(weights, 1e-4);
  vec4 c = fetch(first, at) * shares.x + fetch(second, at) * shares.y + fetch(third, at) * shares.z;
  float day = textureLod(daylight, gl_FragCoord.xy / vec2(${daylightCell} * textureSize(daylight, 0)), 0.).x;
  day = 1.6 * day / (day + .6);
  c.rgb *= .52 + .6 * day;
  put(tinged(c, .1 * day * day + .8 * unit(1. - (e.z - threshold) / 1.1)) * e.x, false);
}`;
