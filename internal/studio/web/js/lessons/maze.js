import { arrows, fill, h, palette, segments } from '../dom.js';
import { browserMemory } from '../memory.js';
import { add, clamp, counted } from '../numbers.js';
import { Drawing } from './drawing.js';
import { computer, controls, p, table, tryThis } from './kit.js';

/** @typedef {{walls: boolean[][], start: Vec, goal: Vec}} Layout */
/** @typedef {{steps: number, visited: number, moves: number, done: boolean, found: boolean}} Progress */
/** @typedef {Progress & {layout: Layout, marks: string[][], depths: number[][], current: Vec, path: Vec[], ends: Record<string, Progress>}} Search */

/** @type {[string, string][]} */
const methods = [['down-right', 'Down or right'], ['dfs', 'Depth-first'], ['bfs', 'Breadth-first']];
/** The colour of each kind of cell, and its name in the key. @type {Record<string, [string, string]>} */
const cells = {
  wall: ['#46557a', 'wall'], open: ['#111728', 'not visited'], path: ['#17557c', 'the path so far'],
  frontier: ['#6b4a17', 'waiting its turn'], explored: ['#2b2347', 'visited'], found: ['#17694f', 'the way found'],
};
/** @type {Record<string, string | undefined>} */
const editAdvice = { wall: 'Click a cell to build a wall there, or to knock one out.', start: 'Click a cell to move the start there.', goal: 'Click a cell to move the goal there.' };

/** @type {import('./kit.js').Lesson} */
export const maze = {
  name: 'maze', title: 'The maze', summary: 'A walker that gets stuck, and two searches that do not.',
  build(engine, signal) {
    const state = { method: 'down-right', steps: 0, layout: /** @type {Layout | null} */ (browserMemory.get('maze')) };
    /** @type {Search | null} */ let search = null;
    let clicking = 'step', cursor = [1, 1], timer = 0;
    let outdated = false; // whether the user has acted since the engine was last asked
    const drawing = new Drawing('The maze. Arrow keys pick a cell, and Enter clicks it.', [0, 0], [1, 1], signal);
    const caption = h('p', { class: 'caption result', role: 'status' }), results = h('div', { class: 'results' });

    const compute = computer(engine, 'maze', signal, () => { outdated = false; return state; }, (/** @type {Search} */ next) => {
      search = next;
      if (!outdated) {
        state.layout ??= next.layout;
        if (next.done) stop();
      }
      [drawing.min, drawing.max] = [[-1.1, 0.5 - next.marks.length], [next.marks[0].length - 0.5, 1.1]];
      caption.textContent = describe(next, clicking);
      fill(results, table([['At the end', 'Steps', 'Visited', 'Moves'], ...methods.map(([method, name]) => {
        const end = next.ends[method];
        return [name, String(end.steps), String(end.visited), end.found ? String(end.moves) : 'none'];
      })]));
      drawing.draw();
    });
    drawing.paint = () => search && paint(drawing, search, drawing.canvas.matches(':focus-visible') && clicking !== 'step' ? cursor : null);

    /** @param {number} steps */
    const goTo = steps => { state.steps = clamp(steps, 0, search?.ends[state.method].steps ?? 0); compute(); };
    const stop = () => { clearInterval(timer); timer = 0; run.textContent = 'Run to the end'; };
    /** @param {number} steps */
    const jump = steps => { stop(); outdated = true; goTo(steps); };
    const run = h('button', { class: 'steady long', 'data-action': 'run', onclick() {
      if (timer) return stop();
      jump(search?.done ? 0 : state.steps);
      [timer, run.textContent] = [setInterval(() => goTo(state.steps + 1), 70), 'Pause'];
    } }, 'Run to the end');
    signal.addEventListener('abort', stop);

    /** @param {Vec} cell */
    const click = cell => {
      if (clicking === 'step') jump(state.steps + 1);
      else if (state.layout && change(state.layout, clicking, cell)) relay(state.layout);
    };
    /** @param {Layout | null} layout null for the first maze */
    const relay = layout => {
      state.layout = layout;
      browserMemory.set('maze', layout);
      jump(0);
    };
    drawing.canvas.tabIndex = 0;
    drawing.canvas.addEventListener('click', event => { const [x, y] = drawing.pointOf(event); click([Math.round(-y), Math.round(x)]); });
    drawing.canvas.addEventListener('keydown', event => {
      const way = arrows[event.key];
      if (way) cursor = add(cursor, [way[1], way[0]]).map((at, axis) => clamp(at, 0, (axis ? drawing.max[0] : -drawing.min[1]) - 0.5));
      else if (event.key === 'Enter' || event.key === ' ') click(cursor);
      else return;
      event.preventDefault();
      drawing.draw();
    });

    return {
      text: [
        p('In the first maze the goal is down and to the right, so start with a walker that only goes *down or right*, trying down first. It is fine until it meets a dead end. With no memory of where it has been, it is stuck.'),
        p('*Depth-first search* remembers. It tries down, up, right and left, and numbers each cell of its path by depth. At a dead end it clears the number, backs up one cell, and tries the next way from there. It always finds a way if there is one, but not always a short one.'),
        p('*Breadth-first search* visits every cell one move away, then every cell two moves away, and so on. When it first reaches the goal, no path can be shorter.'),
        p('Rows and columns count from 0, and a cell’s number is how many moves it lies from the start, by the way that the search came.'),
        tryThis('Click the maze to take one step. When the walker is stuck, change the method. Then knock out a few walls, and make depth-first go the long way round.'),
      ],
      figure: [
        controls(segments('Method', methods, method => { state.method = method; jump(0); }),
          h('button', { class: 'primary', 'data-action': 'step', onclick: () => jump(state.steps + 1) }, 'Step'),
          h('button', { onclick: () => jump(state.steps - 1) }, 'Back'), run, h('button', { onclick: () => jump(0) }, 'Reset')),
        h('div', { class: 'beside' }, drawing.element, h('div', {}, caption, key(), results, h('h2', {}, 'What a click on the maze does'),
          segments('A click', [['step', 'Step'], ['wall', 'Wall'], ['start', 'Start'], ['goal', 'Goal']], chosen => {
            clicking = chosen;
            compute();
          }),
          h('button', { class: 'quiet', onclick: () => relay(null) }, 'Restore the first maze'))),
      ],
    };
  },
};

/** @param {Layout} layout @param {string} what @param {Vec} cell @returns {boolean} whether it could be changed */
function change(layout, what, cell) {
  const [row, col] = cell;
  if (layout.walls[row]?.[col] === undefined || [layout.start, layout.goal].some(end => String(end) === String(cell))) return false;
  layout.walls[row][col] = what === 'wall' && !layout.walls[row][col];
  if (what === 'start' || what === 'goal') layout[what] = cell;
  return true;
}

/** @param {Search} search @param {string} clicking what a click does */
function describe({ steps, visited, moves, done, found, path, current }, clicking) {
  if (steps === 0 && (!done || editAdvice[clicking])) return editAdvice[clicking] ?? 'Click the maze to take a step.';
  if (found) return `Found: a path of ${counted(moves, 'move')}, after ${counted(steps, 'step')}.`;
  if (done && path.length > 0) return `Stuck after ${counted(steps, 'step')}: it can go neither down nor right.`;
  if (done) return `There is no way through. Only ${counted(visited, 'cell')} can be reached.`;
  return `Step ${steps}: at row ${current[0]}, column ${current[1]}.`;
}

function key() {
  return h('ul', { class: 'cell-key', 'aria-label': 'The colours of the cells' }, Object.values(cells).map(([color, name]) => {
    const item = h('li', {}, name);
    item.style.setProperty('--key', color);
    return item;
  }), h('li', { class: 'outlined' }, 'where it is now'));
}

/** @param {Drawing} d @param {Search} search @param {Vec | null} cursor */
function paint(d, { layout, marks, depths, current, done, found }, cursor) {
  /** @param {Vec} cell */
  const at = ([row, col]) => [col, -row];
  /** @param {Vec} cell @param {import('./drawing.js').Pen} pen */
  const tile = (cell, pen, half = 0.475) => d.box(add(at(cell), [-half, -half]), add(at(cell), [half, half]), pen, d.scale / 9);
  layout.walls.forEach((_, row) => d.text(String(row), [-0.8, -row], { size: 11 }));
  layout.walls[0].forEach((_, col) => d.text(String(col), [col, 0.8], { size: 11 }));
  layout.walls.forEach((walls, row) => walls.forEach((wall, col) => {
    const mark = marks[row][col], cell = [row, col];
    tile(cell, { fill: cells[wall ? 'wall' : found && mark === 'path' ? 'found' : mark || 'open'][0] });
    if (depths[row][col] >= 0) d.text(String(depths[row][col]), at(cell), { color: mark === 'explored' ? palette.dim : palette.text, size: d.scale / 3 });
    else if (mark === 'explored') d.disc(at(cell), d.scale / 18, { fill: '#4a5a7d' });
  }));
  for (const [name, cell, color] of /** @type {const} */ ([['start', layout.start, palette.sky], ['goal', layout.goal, palette.amber]])) {
    tile(cell, { color }, 0.45);
    d.text(name, add(at(cell), [0, depths[cell[0]][cell[1]] >= 0 ? -0.29 : 0]), { color, size: d.scale / 5 });
  }
  tile(current, { color: done && !found ? palette.rose : '#fff', width: 3 }, 0.45);
  if (cursor) tile(cursor, { color: palette.lemon, dash: [4, 4] });
}
