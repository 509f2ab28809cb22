// The shaders of a deep liquid. Its surface holds each pixel's depth, and the radius of the nearest drop.

import { dropInputs, sums, through } from './liquid-common.js';
import { outputs } from './particles.js';

export const smoothings = [6, 3.1, 1];

const skin = 'const float skin = 6.;';

export const findNearest = `${dropInputs}
out vec4 result;
void main() {
  float inside = 1. - square();
  if (inside <= 0.) discard;
  result = vec4(max(drop.x - drop.y * (.6 + drop.z) * inside, drop.x / 2.), drop.y, 0, 0);
  gl_FragDepth = bufferDepth(result.x);
}`;

/** Adds up the weight and the opacity of the drops near the surface, with the whole amount; and their colour. */
export const sumDeep = `${dropInputs}${skin}
uniform sampler2D surface;
layout(location = 0) out vec4 sum;
layout(location = 1) out vec4 tint;
void main() {
  float inside = max(1. - square(), 0.), amount = inside * inside;
  float weight = amount * max(1. - (drop.x - texelFetch(surface, ivec2(gl_FragCoord.xy), 0).x) / (skin * drop.y), 0.);
  tint = color * weight;
  sum = vec4(weight, tint.a, 0, amount);
}`;

export const smooth = `${sums}${skin}
uniform sampler2D from;
uniform vec2 along;
uniform float reach;
out vec4 result;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  result = fetch(from, at);
  if (result.x == 0.) return;
  float stride = max(reach / 5. * result.y * scale * eyeDistance / result.x, .5), sum = 0., total = .5;
  float room = dot(along, min(gl_FragCoord.xy, size - gl_FragCoord.xy)) - .5;
  for (float tap = 1.; tap <= 5. && tap * stride < room; tap++) {
    ivec2 away = ivec2(along * (tap * stride + .5));
    float before = fetch(from, at - away).x, after = fetch(from, at + away).x, bend = (before + after) / 2. - result.x;
    float weight = min(before, after) > 0. ? unit(1. - abs(bend) / (skin * result.y)) * (1. - tap * tap / 36.) : 0.;
    sum += weight * bend;
    total += weight;
  }
  result.x += sum / total;
}`;

export const paintDeep = `${outputs}${sums}${through}
uniform sampler2D first;

float slope(ivec2 at, ivec2 along, float own) {
  float before = fetch(surface, at - along).x, after = fetch(surface, at + along).x, back = own - before, on = after - own;
  if (before == 0. && after == 0.) return 0.;
  if (after == 0. || before != 0. && abs(on) > 3. * abs(back)) return back;
  return before == 0. || abs(back) > 3. * abs(on) ? on : (back + on) / 2.;
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  vec4 sum = fetch(sums, at);
  vec2 nearest = fetch(surface, at).xy;
  if (sum.x < 1e-4 || nearest.x == 0.) discard;
  float focal = scale * eyeDistance, hidden = opacity(sum.w);
  vec2 tilt = vec2(slope(at, ivec2(1, 0), nearest.x), slope(at, ivec2(0, 1), nearest.x)) * focal / nearest.x;
  vec3 normal = normalize(vec3(tilt.x, -tilt.y, 1. + dot(tilt, gl_FragCoord.xy - size / 2.) / focal));
  vec4 own = fetch(first, at) / sum.x, c = tinged(own, .55 * (1. - hidden) * (1. - hidden));
  c.rgb *= .45 + .65 * unit(dot(normal, vec3(-.45, -.62, .64)));
  float grazing = 1. - unit(normal.z);
  c = mix(c * (.5 + .49 * hidden), vec4(.7, .85, 1, 1), (.02 + .5 * grazing * grazing * grazing * grazing) * unit(.5 - normal.y) * own.a);
  c = mix(c, vec4(1), .75 * pow(clamp(dot(normal, vec3(-.2, -.56, .804)), .5, 1.), 128.) * own.a);
  gl_FragDepth = bufferDepth(nearest.x - nearest.y / 2.);
  put(c * edge(at, .3).x, false);
}`;
