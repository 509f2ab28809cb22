// The shaders of sprites and strokes. They follow internal/raster, so that the page looks as renders do.

import { records } from './frame.js';
import { through } from './liquid-common.js';
import { corner } from './program.js';

/** Paint covers what is behind it, light included. Light only adds. */
export const outputs = `
layout(location = 0) out vec4 paint;
layout(location = 1) out vec4 light;
void put(vec4 c, bool additive) {
  paint = additive ? vec4(0) : c;
  light = additive ? vec4(c.rgb, 0) : vec4(0, 0, 0, c.a);
}
`;

const forms = 'const float sphere = 1., glow = 2., textured = 3.;';

export const spriteVertex = `${corner}${records}${forms}
uniform sampler2D styles;
flat out vec4 color, style, outline;
flat out vec3 shape; // the radius in pixels, the picture's layer, and whether it is marked
flat out vec2 way;
flat out vec2 bulk; // the depth and the radius
out vec2 offset, turned;
void main() {
  int at = gl_VertexID / 6 * 2;
  vec4 ball = uintBitsToFloat(record(at)), seen = project(ball.xyz);
  uvec4 look = record(at + 1);
  int row = int(look.w >> 16);
  style = texelFetch(styles, ivec2(0, row), 0);
  // What is too small to sample is drawn larger and fainter, so that it does not twinkle.
  float exact = ball.w * seen.w, radius = max(exact, style.x >= glow ? 2. : 1.), share = exact / radius * exact / radius;
  color = halves(look.xy) * share;
  outline = texelFetch(styles, ivec2(1, row), 0) * unpackHalf2x16(look.w).x * share;
  shape = vec3(radius, texelFetch(styles, ivec2(2, row), 0).xy);
  way = unpackSnorm2x16(look.z);
  bulk = vec2(seen.z, ball.w);
  turned = corner() * 2. - 1.;
  offset = turned * (radius + .5);
  if (style.x == textured) offset = mat2(way.x, way.y, -way.y, way.x) * turned * radius;
  gl_Position = seen.w > 0. ? clipPlace(seen.xy + offset, seen.z - ball.w) : vec4(2, 2, 2, 1);
}`;

export const spriteFragment = `${outputs}${forms}${through}
uniform sampler2DArray pictures;
flat in vec4 color, style, outline;
flat in vec3 shape;
flat in vec2 way;
flat in vec2 bulk;
in vec2 offset, turned;

vec4 lit(vec4 c, vec2 p) {
  vec3 normal = vec3(p, sqrt(max(1. - dot(p, p), 0.)));
  float diffuse = unit(dot(normal, vec3(-.45, -.62, .64)) * .8 + .2), rim = 1. - normal.z;
  float gloss = pow(max(dot(normal, vec3(-.248, -.342, .906)), 1e-3), 64.);
  return vec4(c.rgb * (.1 + .92 * diffuse * sqrt(diffuse) + .2 * rim * rim) + .45 * gloss * c.a, c.a);
}

// Shows how a ball has turned: a tick on a disc, or a band round a sphere.
vec4 marked(vec4 c, float radius) {
  vec2 p = offset / radius;
  float gap = length(vec2(max(.25 - dot(p, way), 0.), p.y * way.x - p.x * way.y)) - max(.09, .6 / radius);
  if (style.x == sphere) gap = abs(dot(p, way) + sqrt(max(1. - dot(p, p), 0.) * max(1. - dot(way, way), 0.))) - .16;
  vec3 ink = max(c.r, max(c.g, c.b)) < .05 * c.a ? c.rgb + .05 * c.a : .42 * c.rgb;
  return mix(c, outline.a > 0. ? outline + c * (1. - outline.a) : vec4(ink, c.a), unit((radius - 3.5) / 2.5) * unit(.5 - gap * radius));
}

void main() {
  float radius = shape.x;
  vec4 c = color;
  if (style.x == textured) {
    c.rgb *= 1. - style.w * unit(.5 + .7 * offset.y / radius);
    c *= textureLod(pictures, vec3(turned / 2. + .5, shape.y), log2(64. / radius));
  } else if (style.x == glow) {
    float q = min(dot(offset, offset) / (radius * radius), 1.);
    c *= (1. - q) * (1. - q) / (1. + 6. * q);
  } else {
    float inside = sqrt(radius * radius - 1. / 12.) + .5 - length(offset), cover = unit(inside / max(style.z * radius, 1.));
    if (style.z > 0.) cover *= cover * (3. - 2. * cover);
    if (shape.z > 0.) c = marked(c, radius);
    if (style.x == sphere) c = lit(c, offset / radius);
    vec4 line = outline * unit(max(1.25, radius / 14.) + 1. - inside);
    c = (line + c * (1. - line.a)) * cover;
  }
  put(c * through(bulk.x - bulk.y * sqrt(unit(1. - dot(offset, offset) / (radius * radius)))), style.y > 0.);
}`;

export const strokeVertex = `${corner}${records}
uniform int firstStroke;
flat out vec4 color;
flat out float additive;
out vec3 across; // the offset from the middle and the radius, in pixels, and the opacity
void main() {
  int at = firstStroke + gl_VertexID / 6 * 3;
  vec4 from = uintBitsToFloat(record(at)), to = uintBitsToFloat(record(at + 1)), a = project(from.xyz), b = project(to.xyz);
  uvec4 look = record(at + 2);
  vec4 ends = halves(look.zw);
  vec2 part = corner(), along = b.xy - a.xy;
  float radius = mix(from.w * a.w, to.w * b.w, part.x);
  color = halves(look.xy);
  additive = ends.z;
  across = vec3((2. * part.y - 1.) * (max(radius, .5) + .5), radius, mix(ends.x, ends.y, part.x));
  vec2 pixel = mix(a.xy, b.xy, part.x) + vec2(-along.y, along.x) / max(length(along), 1e-6) * across.x;
  // A line that lies on a surface still shows.
  gl_Position = min(a.w, b.w) > 0. ? clipPlace(pixel, .99 * mix(a.z, b.z, part.x)) : vec4(2, 2, 2, 1);
}`;

export const strokeFragment = `${outputs}
flat in vec4 color;
flat in float additive;
in vec3 across;
void main() { put(color * across.z * unit(max(across.y, .5) + .5 - abs(across.x)) * unit(2. * across.y), additive > 0.); }`;
