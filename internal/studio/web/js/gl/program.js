/** What every shader starts with: the camera of internal/camera, in device pixels. */
const common = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision mediump sampler2DArray;
uniform vec2 size;
uniform vec3 center, right, up, forward;
uniform float scale, eyeDistance;

float unit(float v) { return clamp(v, 0., 1.); }

// The place in pixels from the top left, the depth, and the pixels in a world unit there: 0 behind the eye.
vec4 project(vec3 p) {
  p -= center;
  float depth = eyeDistance + dot(p, forward), s = scale;
  if (eyeDistance > 0.) s *= depth < eyeDistance / 100. ? 0. : eyeDistance / depth;
  return vec4(size / 2. + vec2(dot(p, right), -dot(p, up)) * s, depth, s);
}

float bufferDepth(float depth) { return eyeDistance > 0. ? max(depth, 0.) / (max(depth, 0.) + eyeDistance) : 0.; }

vec4 clipPlace(vec2 pixel, float depth) { return vec4((pixel / size * 2. - 1.) * vec2(1, -1), 2. * bufferDepth(depth) - 1., 1); }
`;

/** For vertex shaders that make rectangles without any buffer: this vertex's corner, from 0 to 1. */
export const corner = `
vec2 corner() { return vec2((0x32 >> gl_VertexID % 6) & 1, (0x2c >> gl_VertexID % 6) & 1); }
`;

/** The vertex shader of a pass over the whole picture. */
export const wholePicture = `${corner}
out vec2 uv;
void main() { uv = corner(); gl_Position = vec4(uv * 2. - 1., 0, 1); }`;

/** @typedef {Record<string, number | number[] | WebGLTexture>} Uniforms */

/** A pair of shaders, which most often draws rectangles. */
export class Program {
  /** @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment */
  constructor(gl, vertex, fragment) {
    this.gl = gl;
    const program = this.program = gl.createProgram();
    const shaders = [vertex, fragment].map((source, i) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER));
      gl.shaderSource(shader, common + source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error([gl.getProgramInfoLog(program), ...shaders.map(shader => gl.getShaderInfoLog(shader))].join('\n'));
    }
    this.uniforms = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, i) => {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i));
      return { name: name.replace('[0]', ''), type, location: gl.getUniformLocation(program, name) };
    });
  }

  /** @param {Uniforms} values */
  draw(values, count = 1, first = 0) {
    this.use(values);
    this.gl.drawArrays(this.gl.TRIANGLES, 6 * first, 6 * count);
  }

  /** @param {Uniforms} values */
  use(values) {
    const gl = this.gl;
    gl.useProgram(this.program);
    let unit = 0;
    for (const { name, type, location } of this.uniforms) {
      const value = /** @type {any} */ (values[name]);
      if (value === undefined) continue;
      switch (type) {
        case gl.FLOAT: gl.uniform1f(location, value); break;
        case gl.INT: case gl.BOOL: gl.uniform1i(location, value); break;
        case gl.FLOAT_VEC2: gl.uniform2fv(location, value); break;
        case gl.FLOAT_VEC3: gl.uniform3fv(location, value); break;
        case gl.FLOAT_VEC4: gl.uniform4fv(location, value); break;
        case gl.FLOAT_MAT4: gl.uniformMatrix4fv(location, false, value); break;
        default:
          gl.activeTexture(gl.TEXTURE0 + unit);
          gl.bindTexture(type === gl.SAMPLER_2D_ARRAY ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D, value);
          gl.uniform1i(location, unit++);
      }
    }
  }
}

/** Makes a texture, and leaves it bound. @param {WebGL2RenderingContext} gl @param {number} filter @param {number} [target] */
export function newTexture(gl, filter, target = gl.TEXTURE_2D) {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter === gl.NEAREST ? filter : gl.LINEAR);
  gl.texParameteri(target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}
