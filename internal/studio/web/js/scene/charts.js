import { fill, freshContext, h, onResize, palette } from '../dom.js';
import { brief, duration } from '../numbers.js';

/** @typedef {Measures & {time: number, particles: number}} Reading */

const mostReadings = 300;

class Chart {
  canvas = h('canvas', { 'aria-hidden': 'true' });
  value = h('b');
  legend = h('span', { class: 'legend' });

  /** @param {string} title */
  constructor(title) {
    this.element = h('figure', { 'data-chart': title }, h('figcaption', {}, h('span', {}, title), this.value), this.canvas, this.legend);
  }

  /** The range comes first, so that a name that does not fit is left out whole, and never a digit. @param {[string, string][]} names each with its colour's name @param {string} range */
  caption(names, range) { fill(this.legend, h('span', {}, range), names.map(([name, color]) => h('i', { class: color }, name))); }

  /** Plots lines, and bars behind them, on one scale that takes in 0. @param {[number[], string][]} lines @param {number[]} [bars] */
  plot(lines, bars) {
    const c = freshContext(this.canvas), width = this.canvas.clientWidth, height = this.canvas.clientHeight;
    const all = [0, ...lines.flatMap(([values]) => values), ...bars ?? []], least = Math.min(...all), span = (Math.max(...all) - least) * 1.1 || 1;
    /** @param {number} value */
    const y = value => (height - 2) * (1 - (value - least) / span) + 1;
    c.fillStyle = palette.rule;
    c.fillRect(0, Math.round(y(0)), width, 1);
    c.fillStyle = `${palette.sky}a0`;
    bars?.forEach((value, i) => c.fillRect(i * width / bars.length, y(value), width / bars.length - 1, y(0) - y(value)));
    for (const [values, color] of lines) {
      c.beginPath();
      values.forEach((value, i) => c.lineTo(width * (bars ? (i + 0.5) / values.length : i / Math.max(values.length - 1, 1)), y(value)));
      [c.strokeStyle, c.lineWidth] = [color, 1.5];
      c.stroke();
    }
  }
}

/** Energy, speeds, count and step time, over the last half minute or so. */
export class Charts {
  #energy = new Chart('Energy');
  #speeds = new Chart('Speeds');
  #count = new Chart('Particles');
  #cost = new Chart('Step time');
  element = h('section', { class: 'charts', 'aria-label': 'Charts' }, [this.#energy, this.#speeds, this.#count, this.#cost].map(chart => chart.element));
  /** @type {Reading[]} */ #readings = [];
  #run = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) { onResize(this.element, () => this.#draw(), signal); }

  /** @param {Frame} frame */
  show({ measures, run, time, particles }) {
    if (run !== this.#run) [this.#run, this.#readings] = [run, []];
    if (!measures) return;
    const earlier = this.#readings.filter(reading => reading.time < time).slice(1 - mostReadings);
    this.#readings = [...earlier, { ...measures, time, particles, stepTime: measures.stepTime || (this.#readings.at(-1)?.stepTime ?? 0) }];
    this.#draw();
  }

  #draw() {
    const all = this.#readings, last = all.at(-1);
    if (!last || this.element.hidden) return;
    const places = last.time - all[0].time < 10 ? 1 : 0;
    const span = `${all[0].time.toFixed(places)} to ${last.time.toFixed(places)} s`, falls = all.some(r => r.potential !== 0);
    this.#energy.value.textContent = brief(last.kinetic + last.potential);
    /** @type {[number[], string][]} */
    const energies = [[all.map(r => r.kinetic), palette.amber], [all.map(r => r.kinetic + r.potential), palette.text]];
    this.#energy.plot(energies.slice(0, falls ? 2 : 1));
    this.#energy.caption(falls ? [['kinetic', 'amber'], ['total', 'text']] : [['kinetic', 'amber']], span);
    this.#speeds.plot([[last.maxwell, palette.rose]], last.speeds);
    this.#speeds.caption(last.maxwell.length > 0 ? [['Maxwell', 'rose']] : [], `0 to ${brief(last.topSpeed)}`);
    this.#count.value.textContent = brief(last.particles);
    this.#count.plot([[all.map(r => r.particles), palette.mint]]);
    this.#count.caption([], span);
    this.#cost.value.textContent = duration(last.stepTime);
    this.#cost.plot([[all.map(r => r.stepTime).filter(seconds => seconds > 0), palette.violet]]);
    this.#cost.caption([], span);
  }
}
