import { add, clamp, dot, sub } from '../numbers.js';

/** The camera of internal/camera, in CSS pixels. It keeps the scene's own framing until someone moves it. */
export class Camera {
  width = 1;
  height = 1;
  center = [0, 0, 0];
  scale = 0; // until the engine has framed the scene
  distance = 0;
  yaw = 0;
  pitch = 0;
  up = 1;
  right = [1, 0, 0];
  upward = [0, 1, 0];
  forward = [0, 0, -1];
  moved = false;
  /** @type {Framing | null} */ home = null;

  /** @returns {Framing} */
  framing() {
    const { width, height, center, scale, distance, yaw, pitch, up } = this;
    return { width, height, center, scale, distance, yaw, pitch, up };
  }

  /** Goes to where it had been moved to. @param {Framing} framing */
  restore(framing) {
    ({ center: this.center, scale: this.scale, distance: this.distance, up: this.up } = framing);
    this.#turn(framing.yaw, framing.pitch);
    this.moved = true;
  }

  /** @param {Framing} home */
  setHome(home) {
    if (home.up !== this.up || home.distance > 0 !== this.distance > 0) this.moved = false;
    this.home = home;
  }

  /** Goes home, unless it has been moved. @param {number} turned degrees that the scene's view has orbited */
  rest(turned) {
    if (this.moved || !this.home) return;
    ({ center: this.center, scale: this.scale, distance: this.distance, up: this.up } = this.home);
    this.#turn(this.home.yaw + turned, this.home.pitch);
  }

  /** @param {number} yaw @param {number} pitch */
  #turn(yaw, pitch) {
    [this.yaw, this.pitch] = [yaw, pitch];
    const [[sinYaw, cosYaw], [sinPitch, cosPitch]] = [yaw, pitch].map(a => [Math.sin(a * Math.PI / 180), Math.cos(a * Math.PI / 180)]);
    this.right = [cosYaw, 0, -sinYaw];
    this.upward = [-sinYaw * sinPitch, cosPitch * this.up, -cosYaw * sinPitch];
    this.forward = [-sinYaw * cosPitch, -sinPitch * this.up, -cosYaw * cosPitch];
  }

  /** @param {Vec} point @returns {Vec} the pixel, and the pixels in a world unit there: 0 behind the eye */
  project(point) {
    const p = sub(point, this.center), depth = this.distance + dot(p, this.forward);
    const scale = this.distance === 0 ? this.scale : depth < this.distance / 100 ? 0 : this.scale * this.distance / depth;
    return [this.width / 2 + dot(p, this.right) * scale, this.height / 2 - dot(p, this.upward) * scale, scale];
  }

  /** The point under a pixel, at the same depth as another. @param {Vec} pixel */
  unproject(pixel, level = this.center) {
    const [x, y, scale] = this.project(level);
    return add(add(level, this.right, (pixel[0] - x) / scale), this.upward, (y - pixel[1]) / scale);
  }

  /** @param {Vec} pixels */
  pan([x, y]) {
    this.moved = true;
    this.center = add(add(this.center, this.right, -x / this.scale), this.upward, y / this.scale);
  }

  /** @param {Vec} pixels */
  orbit([x, y]) {
    this.moved = true;
    this.#turn(this.yaw - 0.4 * x, clamp(this.pitch + 0.4 * y, -90, 90));
  }

  /** Zooms about a pixel; in three dimensions, by moving the eye. @param {number} factor @param {Vec} [pixel] */
  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    if (!this.home) return;
    factor = clamp(this.scale * factor, this.home.scale / 100, this.home.scale * 2000) / this.scale;
    const offset = [x - this.width / 2, y - this.height / 2];
    this.pan([-offset[0], -offset[1]]);
    this.scale *= factor;
    this.distance /= factor;
    this.pan(offset);
  }
}
