// Meshes, shaded as internal/scenery/mesh.go does. Their corners lie in a texture, which the vertex shader reads.

import { outputs } from './particles.js';
import { newTexture, Program } from './program.js';

/** The corners in a row of the texture. */
const rowLength = 4096;

const vertex = `
uniform sampler2D corners;
uniform mat4 body; // three axes, and the centre
flat out vec3 normal;
out vec3 fromEye;

vec3 cornerAt(int i) { return mat3(body) * texelFetch(corners, ivec2(i % ${rowLength}, i / ${rowLength}), 0).xyz; }

void main() {
  int first = gl_VertexID - gl_VertexID % 3;
  normal = cross(cornerAt(first + 1) - cornerAt(first), cornerAt(first + 2) - cornerAt(first));
  fromEye = body[3].xyz - center + cornerAt(gl_VertexID) + forward * eyeDistance;
  // This is clipPlace times the depth, so that a triangle which passes behind the eye is clipped.
  float depth = dot(fromEye, forward);
  gl_Position = vec4(vec2(dot(fromEye, right), dot(fromEye, up)) * scale * eyeDistance * 2. / size, depth - eyeDistance / 50., depth);
}`;

const fragment = `${outputs}
uniform vec4 color;
uniform vec3 worldUp;
uniform bool glass;
flat in vec3 normal;
in vec3 fromEye;

void main() {
  vec3 facing = normalize(dot(normal, fromEye) > 0. ? -normal : normal), lamp = normalize(-.5 * right + .8 * worldUp - .45 * forward);
  float depth = dot(fromEye, forward), grazing = 1. + dot(facing, normalize(fromEye));
  float diffuse = max(dot(facing, lamp) * .85 + .15, 0.), reach = size.y / 2. / scale;
  float lit = (.13 + .07 * dot(facing, worldUp) + .85 * diffuse * diffuse) * clamp(1. - .22 * (depth - eyeDistance) / reach, .5, 1.25);
  gl_FragDepth = bufferDepth(depth);
  put(glass ? color * (.02 + .07 * max(dot(facing, lamp), 0.) + .12 * grazing * grazing * grazing) : vec4(color.rgb * lit, color.a), false);
}`;

export class Meshes {
  /** @type {string[]} */ #given = [];
  /** @type {{corners: WebGLTexture, triangles: number}[]} */ #loaded = [];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, vertex, fragment);
  }

  /** @param {Solid} b @param {string[]} meshes @param {import('./program.js').Uniforms} shared */
  draw(b, meshes, shared) {
    if (meshes !== this.#given) {
      for (const { corners } of this.#loaded) this.gl.deleteTexture(corners);
      this.#given = meshes;
      this.#loaded = meshes.map(mesh => this.#load(mesh));
    }
    const { corners, triangles } = this.#loaded[b.mesh ?? 0];
    const body = [...b.axes.flatMap(axis => [...axis, 0]), ...b.center, 1];
    this.program.draw({ ...shared, corners, body, color: b.color, glass: Number(b.glass) }, Math.ceil(triangles / 2));
  }

  /** @param {string} base64 */
  #load(base64) {
    const gl = this.gl, text = atob(base64), count = text.length / 12;
    // Triangles are drawn in pairs, so there is room for one more, which has no area.
    const rows = Math.ceil((count + 3) / rowLength), bytes = new Uint8Array(rows * rowLength * 12);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const corners = newTexture(gl, gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB32F, rowLength, rows, 0, gl.RGB, gl.FLOAT, new Float32Array(bytes.buffer));
    return { corners, triangles: count / 3 };
  }
}
