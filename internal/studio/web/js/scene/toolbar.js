import { fill, h } from '../dom.js';
import { icon, iconButton } from '../icons.js';
import { brief, length } from '../numbers.js';
import { toolList } from './tools.js';

/** The buttons that choose a tool, and the line that says how to use it. */
export class Toolbar {
  #buttons = toolList.map(({ name, label, key }, i) =>
    h('button', { 'data-tool': name, title: `${label} (${key?.toUpperCase() ?? i + 1})`, onclick: () => this.choose(i) }, icon(name), h('span', {}, label)));
  element = h('div', { class: 'tools', role: 'toolbar', 'aria-label': 'Tools' }, this.#buttons);
  hint = h('div', { class: 'hint' });
  #chosen = 0;
  #shown = '';

  /** @param {import('./tools.js').Tools} tools */
  constructor(tools) {
    this.tools = tools;
    this.choose(0);
  }

  /** @param {number} index */
  choose(index) {
    this.#chosen = index;
    this.tools.choose(toolList[index].name);
    this.#buttons.forEach((button, i) => button.setAttribute('aria-pressed', String(i === index)));
    this.update();
  }

  update() {
    const { tools } = this, tool = toolList[this.#chosen], { materials = [], dimensions = 2 } = tools.stage.running ?? {};
    const shown = JSON.stringify([tool.name, materials, dimensions]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (!materials.includes(tools.material)) tools.material = materials[0] ?? '';
    const choice = h('select', { 'aria-label': 'Material', onchange: () => { tools.material = choice.value; } },
      materials.map(name => h('option', { value: name, selected: name === tools.material }, name)));
    const byTouch = matchMedia('(pointer: coarse)').matches, hint = byTouch && tool.touchHint || dimensions === 3 && tool.hint3D || tool.hint;
    const lacksMaterial = tool.name === 'spray' && materials.length === 0;
    // A new element starts its fading anew.
    fill(this.hint, h('p', { class: tool.name === 'spray' ? 'lasting' : '' },
      lacksMaterial ? 'There is no material to spray yet.' : hint.replace(/\bClick\b/, byTouch ? 'Tap' : 'Click'), tool.name === 'spray' && !lacksMaterial && choice));
  }
}

/** The numbers of the particle that is followed. */
export class Readout {
  #title = h('h2');
  #numbers = h('dl');

  /** @param {() => void} onClose */
  constructor(onClose) {
    this.element = h('section', { class: 'readout', hidden: true },
      h('header', {}, this.#title, iconButton('close', 'Stop following', onClose, 'Esc')), this.#numbers);
  }

  /** @param {Followed | null} p @param {number} dimensions */
  show(p, dimensions) {
    this.element.hidden = !p;
    if (!p) return;
    /** @param {Vec} v */
    const vector = v => v.slice(0, dimensions).map(value => brief(value)).join(', ');
    const speed = length(p.velocity);
    this.#title.textContent = `${p.material} #${p.id}`;
    fill(this.#numbers, Object.entries({
      Position: vector(p.position), Velocity: vector(p.velocity), Speed: brief(speed),
      Energy: brief(p.mass * speed * speed / 2), Mass: brief(p.mass), Radius: brief(p.radius),
    }).flatMap(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]));
  }
}
