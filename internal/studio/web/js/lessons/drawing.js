import { arrows, freshContext, h, onResize, palette, pixelOf } from '../dom.js';
import { add, clamp, distance, scale, sub } from '../numbers.js';

/** @typedef {{color?: string, fill?: string, width?: number, dash?: number[]}} Pen */

/** The pixels at each side of a ruled drawing, for its numbers. */
const axisRoom = 24;
/** A line ends within so many pixels, since a browser works out every dash of it. */
const farthest = 1e5;

/** A drawing of a rectangle of some world, with y up. Points are in its units, and widths in pixels. */
export class Drawing {
  canvas = h('canvas', { role: 'img' });
  element = h('div', { class: 'drawing' }, this.canvas);
  /** It has a grid of whole units, and numbered axes. */ ruled = false;
  /** Draws the figure. */ paint = () => {};
  c = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
  /** @type {{button: HTMLElement, get(): Vec | null}[]} */ #handles = [];

  /** @param {string} label @param {Vec} min @param {Vec} max @param {AbortSignal} signal */
  constructor(label, min, max, signal, stretch = false) {
    this.min = min;
    this.max = max;
    this.stretch = stretch;
    this.canvas.setAttribute('aria-label', label);
    onResize(this.element, () => this.draw(), signal);
  }

  /** The pixels in a unit, along each axis. */
  #scales = [1, 1];
  #middle = [0, 0];
  get scale() { return this.#scales[0]; }

  draw() {
    const size = [this.canvas.clientWidth, this.canvas.clientHeight], margins = this.ruled ? 2 * axisRoom : 0;
    const scales = size.map((side, axis) => (side - margins) / (this.max[axis] - this.min[axis]));
    this.#scales = this.stretch ? scales : scales.map(() => Math.min(...scales));
    this.#middle = scale(size, 0.5);
    freshContext(this.canvas);
    if (size[0] > margins && this.ruled) this.#rule();
    if (size[0] > margins) this.paint();
    for (const { button, get } of this.#handles) {
      const point = get(), [x, y] = this.pixel(point ?? [0, 0]);
      button.hidden = !point;
      button.style.translate = `${x}px ${y}px`;
    }
  }

  #rule() {
    const { min, max } = this, every = this.scale < 28 ? 2 : 1;
    for (let x = min[0]; x <= max[0]; x++) {
      this.line([[x, min[1]], [x, max[1]]], { color: x === 0 ? '#4a5a7d' : '#1b2338', width: 1 });
      if (x % every === 0) this.text(x === max[0] ? 'x' : String(x), [x, min[1]], { size: 11, shift: [0, 12] });
    }
    for (let y = min[1]; y <= max[1]; y++) {
      this.line([[min[0], y], [max[0], y]], { color: y === 0 ? '#4a5a7d' : '#1b2338', width: 1 });
      if (y % every === 0) this.text(y === max[1] ? 'y' : String(y), [min[0], y], { size: 11, shift: [-12, 0] });
    }
  }

  /** @param {Vec} point */
  pixel(point) { return this.#middle.map((middle, axis) => middle + (point[axis] - (this.min[axis] + this.max[axis]) / 2) * this.#scales[axis] * (axis ? -1 : 1)); }

  /** @param {MouseEvent} event */
  pointOf(event) {
    return pixelOf(event, this.canvas).map((at, axis) => (this.min[axis] + this.max[axis]) / 2 + (at - this.#middle[axis]) / this.#scales[axis] * (axis ? -1 : 1));
  }

  /**
   * Adds a point that can be dragged, or moved with the arrow keys.
   * @param {string} label @param {() => Vec | null} get null hides it @param {(point: Vec) => void} set
   */
  handle(label, get, set) {
    /** @param {Vec} point */
    const place = point => set(point.map((value, axis) => clamp(value, this.min[axis], this.max[axis])));
    const button = h('button', {
      class: 'handle', 'aria-label': `${label}: drag, or use the arrow keys`, title: label, 'data-handle': label,
      onkeydown: event => {
        const way = arrows[event.key];
        if (!way) return;
        event.preventDefault();
        place(add(get() ?? [0, 0], [way[0], -way[1]], event.shiftKey ? 1 : 0.1));
      },
      onpointerdown: press => {
        const offset = sub(get() ?? [0, 0], this.pointOf(press));
        button.setPointerCapture(press.pointerId);
        button.onpointermove = event => place(add(this.pointOf(event), offset));
        button.onlostpointercapture = () => { button.onpointermove = null; };
      },
    });
    this.#handles.push({ button, get });
    return this.element.appendChild(button);
  }

  /** Has a press on the picture itself, and the drag that follows, give points. @param {(point: Vec) => void} set */
  onPress(set) {
    /** @param {PointerEvent} event */
    const place = event => set(this.pointOf(event).map((value, axis) => clamp(value, this.min[axis], this.max[axis])));
    this.canvas.addEventListener('pointerdown', press => {
      this.canvas.setPointerCapture(press.pointerId);
      this.canvas.onpointermove = place;
      this.canvas.onlostpointercapture = () => { this.canvas.onpointermove = null; };
      place(press);
    });
  }

  /** @param {Vec[]} points @param {Pen} pen */
  line(points, pen) {
    this.c.beginPath();
    for (const [x, y] of points.map(point => this.pixel(point))) {
      const shrink = Math.min(farthest / Math.max(Math.abs(x), Math.abs(y)), 1);
      this.c.lineTo(x * shrink, y * shrink);
    }
    this.#ink(pen);
  }

  /** @param {Vec} min @param {Vec} max @param {Pen} pen */
  box(min, max, pen, rounding = 0) {
    const [[left, bottom], [right, top]] = [this.pixel(min), this.pixel(max)];
    this.c.beginPath();
    this.c.roundRect(left, top, right - left, bottom - top, rounding);
    this.#ink(pen);
  }

  /** @param {Vec} center @param {number} radius in pixels @param {Pen} pen */
  disc(center, radius, pen) {
    const [x, y] = this.pixel(center);
    this.c.beginPath();
    this.c.arc(x, y, radius, 0, 2 * Math.PI);
    this.#ink(pen);
  }

  /** @param {Vec} from @param {Vec} to @param {Pen} pen */
  arrow(from, to, pen) {
    const length = distance(from, to), head = Math.min(10 / this.scale, length);
    if (length * this.scale < 2) return;
    const back = scale(sub(from, to), head / length), side = [-back[1] * 0.45, back[0] * 0.45];
    this.line([from, add(to, back, 0.8)], pen);
    this.line([to, add(add(to, back), side), add(add(to, back), side, -1)], { fill: pen.color });
  }

  /** @param {string} text @param {Vec} at @param {{color?: string, size?: number, shift?: Vec, align?: CanvasTextAlign}} [style] */
  text(text, at, { color = palette.dim, size = 13, shift = [0, 0], align = 'center' } = {}) {
    const [x, y] = add(this.pixel(at), shift);
    Object.assign(this.c, { font: `500 ${size}px system-ui, sans-serif`, fillStyle: color, textAlign: align, textBaseline: 'middle' });
    this.c.fillText(text, x, y);
  }

  /** @param {Pen} pen */
  #ink({ color, fill, width = 2, dash = [] }) {
    const { c } = this;
    if (fill) Object.assign(c, { fillStyle: fill }).fill();
    c.setLineDash(dash);
    if (color) Object.assign(c, { strokeStyle: color, lineWidth: width }).stroke();
  }
}
