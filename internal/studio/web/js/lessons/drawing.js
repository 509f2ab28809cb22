import { arrows, freshContext, h, onResize, palette, pixelOf } from '../dom.js';
import { add, clamp, distance, scale, sub } from '../numbers.js';

/** @typedef {{color?: string, fill?: string, width?: number, dash?: number[]}} Pen */

/** A drawing of a rectangle of some world, with y up. Points are in its units, and widths in pixels. */
export class Drawing {
  canvas = h('canvas', { role: 'img' });
  element = h('div', { class: 'drawing' }, this.canvas);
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
    const size = [this.canvas.clientWidth, this.canvas.clientHeight], scales = size.map((side, axis) => side / (this.max[axis] - this.min[axis]));
    this.#scales = this.stretch ? scales : scales.map(() => Math.min(...scales));
    this.#middle = scale(size, 0.5);
    freshContext(this.canvas);
    if (size[0] > 0) this.paint();
    for (const { button, get } of this.#handles) {
      const point = get(), [x, y] = this.pixel(point ?? [0, 0]);
      button.hidden = !point;
      button.style.translate = `${x}px ${y}px`;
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
        place(add(get() ?? [0, 0], [way[0], -way[1]], 10 / this.scale));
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

  /** @param {Vec[]} points @param {Pen} pen */
  line(points, pen) {
    this.c.beginPath();
    for (const [x, y] of points.map(point => this.pixel(point))) this.c.lineTo(clamp(x, -1e5, 1e5), clamp(y, -1e5, 1e5));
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
