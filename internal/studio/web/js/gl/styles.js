import { newTexture } from './program.js';

const side = 128;

/** The forms and pictures that sprites are drawn with: a row of the table for each style. */
export class Styles {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.table = newTexture(gl, gl.NEAREST);
    this.pictures = newTexture(gl, gl.LINEAR_MIPMAP_LINEAR, gl.TEXTURE_2D_ARRAY);
    this.load([]);
  }

  /** @param {Style[]} styles */
  load(styles) {
    const gl = this.gl, rows = new Float32Array(12 * Math.max(styles.length, 1));
    styles.forEach((s, i) => rows.set([s.form, Number(s.additive), s.softness, s.shadow, ...s.outline, s.texture, Number(s.marked)], 12 * i));
    gl.bindTexture(gl.TEXTURE_2D, this.table);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 3, rows.length / 12, 0, gl.RGBA, gl.FLOAT, rows);

    const bytes = styles.map(s => atob(s.texels ?? '')).join(''), layers = Math.max(bytes.length / (4 * side * side), 1);
    let texels = new Float32Array(4 * side * side * layers);
    for (let i = 0; i < bytes.length; i++) texels[i] = (bytes.charCodeAt(i) / 255) ** 2;
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, this.pictures);
    for (let level = 0, width = side; width >= 1; level++, width /= 2) {
      gl.texImage3D(gl.TEXTURE_2D_ARRAY, level, gl.RGBA16F, width, width, layers, 0, gl.RGBA, gl.FLOAT, texels);
      if (width > 1) texels = halved(texels, width);
    }
  }
}

/** @param {Float32Array} texels @param {number} width */
function halved(texels, width) {
  const row = 4 * width;
  return new Float32Array(texels.length / 4).map((_, i) => {
    const at = 2 * row * Math.floor(i / (row / 2)) + 2 * (i % (row / 2)) - i % 4;
    return (texels[at] + texels[at + 4] + texels[at + row] + texels[at + row + 4]) / 4;
  });
}
