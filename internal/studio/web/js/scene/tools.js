import { complain, toast } from '../notices.js';
import { distance, sub } from '../numbers.js';
import { gripAt, isMarked, middle, mover } from './parts.js';
import { erased, Sketch } from './sketch.js';

/** @typedef {{list: string, index: number}} Entry */
/** What a press goes on to do. @typedef {{move?(pixel: Vec): void, release?(pixel: Vec): void, cancel?(): void}} Gesture */

/** Those without a key of their own have their number. @type {{name: import('../icons.js').Icon, label: string, key?: string, hint: string, hint3D?: string, touchHint?: string}[]} */
export const toolList = [
  {
    name: 'move', label: 'Move', hint: 'Drag walls and markers. Click a particle to follow it.',
    hint3D: 'Drag to orbit; Shift pans. Click a particle to follow it.',
    touchHint: 'Drag and pinch to look round. Tap a marker to take hold of it.',
  },
  { name: 'push', label: 'Push', hint: 'Hold to push particles away.' },
  { name: 'pull', label: 'Pull', hint: 'Hold to pull particles in.' },
  { name: 'spray', label: 'Spray', hint: 'Hold to add particles of' },
  { name: 'wall', label: 'Wall', hint: 'Drag to draw a wall.', hint3D: 'Drag to draw a rod.' },
  { name: 'circle', label: 'Circle', hint: 'Drag out from the centre to draw a circle.', hint3D: 'Drag out from the centre to draw a sphere.' },
  { name: 'erase', label: 'Erase', hint: 'Click a collider, a body or a marker to remove it.' },
  { name: 'body', label: 'Body', key: 'b', hint: 'Drag from corner to corner to draw a box that falls and floats.' },
  { name: 'rope', label: 'Rope', key: 'l', hint: 'Drag to hang a rope. End on a collider to tie it there too.' },
  { name: 'grab', label: 'Grab', key: 'g', hint: 'Drag a body, a rope or some balls. Let go on the move to throw.' },
  { name: 'knife', label: 'Knife', key: 'k', hint: 'Drag across ropes, cloth and soft bodies to cut them.' },
];

/** What the pointer does to the scene. */
export class Tools {
  name = 'move';
  /** What is sprayed. */ material = '';
  /** @type {Vec | null} */ pointer = null;
  /** @type {Gesture | null} */ gesture = null;
  /** Where what is being drawn began. @type {Vec | null} */ drawnFrom = null;
  /** Called when a tool needs time to pass. */ onBrush = () => {};
  /** Called when a part is clicked. @type {(entry: Entry) => void} */ onPick = () => {};
  /** The pointer is a finger, which is wide and cannot hover. */ byTouch = matchMedia('(pointer: coarse)').matches;
  /** @type {Entry | null} */ #selected = null;
  /** A finger has asked for the markers. */ #tapped = false;

  /** @param {import('./stage.js').Stage} stage @param {import('../document/document.js').SceneDocument} scene */
  constructor(stage, scene) {
    this.stage = stage;
    this.camera = stage.camera;
    this.scene = scene;
  }

  /** The radius of push, pull and spray, in pixels. */
  get brushRadius() { return Math.min(this.camera.width, this.camera.height) * (this.name === 'spray' ? 0.045 : 0.11); }

  get isBrush() { return ['push', 'pull', 'spray'].includes(this.name); }

  /** It works on what is under the pointer, for as long as it is pressed. */
  get #isHand() { return ['grab', 'knife'].includes(this.name); }

  /** A press that stays within so many pixels is a click. */
  get #clickReach() { return this.byTouch ? 10 : 4; }

  get #handlesParts() { return ['move', 'erase'].includes(this.name); }

  /** A mouse shows the markers by being over the scene. A finger shows them with a tap, or by choosing Erase. */
  get showsMarkers() { return this.#handlesParts && (this.byTouch ? this.#tapped || this.name === 'erase' : this.pointer !== null); }

  /** The part that was last clicked, as it is now. */
  get selected() {
    const { list, index } = this.#selected ?? {};
    return this.byTouch && this.stage.running?.parts.find(part => part.list === list && part.index === index) || null;
  }

  /** What lies under the pointer. Markers that are not shown cannot be hit. */
  get grip() {
    if (!this.pointer || !this.#handlesParts || this.scene.outcome?.faults.length !== 0) return null;
    const parts = (this.stage.running?.parts ?? []).filter(part => this.showsMarkers || !isMarked(part, this.camera));
    return gripAt(parts, this.pointer, this.camera, this.byTouch ? 20 : 12, this.stage.picture?.frame.steps === 0);
  }

  /** @param {string} name */
  choose(name) {
    this.name = name;
    this.#selected = null;
    this.#tapped = false;
    this.cancel();
  }

  /** @param {Vec} pixel @param {boolean} steers it only moves the camera @param {boolean} pans even in three dimensions */
  press(pixel, steers = false, pans = false) {
    this.cancel();
    if (!this.stage.picture) return;
    this.pointer = pixel;
    const { grip, scene } = this;
    // A finger that orbits or pans must not carry off whatever marker it lands on.
    const holds = grip && (!this.byTouch || !isMarked(grip.part, this.camera) || grip.part === this.selected);
    if (steers || pans) this.gesture = this.#look(pixel, pans, () => {});
    else if (this.name === 'move' && !(holds && scene.engine.online)) this.gesture = this.#look(pixel, false, () => this.#click(pixel, grip));
    else if (!scene.engine.online || !this.stage.running) toast('The tools work only while the scene is running in mote.', { bad: true });
    else if (this.isBrush || this.#isHand) this.gesture = this.#brush(pixel);
    else if (scene.outcome?.faults.length) toast('Correct the errors in the scene first, or undo them.', { bad: true });
    else if (this.name === 'erase') this.gesture = this.#look(pixel, false, () => this.#erase(pixel, grip));
    else if (grip) this.gesture = this.#drag(grip, pixel);
    else this.gesture = this.#draw(pixel);
    this.stage.redraw(true);
  }

  /** @param {Vec | null} pixel */
  move(pixel) {
    this.pointer = pixel;
    if (pixel) this.gesture?.move?.(pixel);
    this.stage.redraw(true);
  }

  release() {
    if (this.pointer) this.gesture?.release?.(this.pointer);
    this.cancel();
  }

  cancel() {
    this.gesture?.cancel?.();
    this.gesture = this.drawnFrom = null;
    this.stage.redraw(true);
  }

  /** @param {Vec} pixels */
  steer(pixels, pans = false) {
    if (pans || this.camera.distance === 0) this.camera.pan(pixels);
    else this.camera.orbit(pixels);
    this.stage.redraw();
  }

  /** Moves the camera, unless the press turns out to be a click. @param {Vec} start @param {boolean} pans @param {() => Promise<void> | void} click @returns {Gesture} */
  #look(start, pans, click) {
    let last = start;
    return {
      move: pixel => {
        if (last === start && distance(pixel, start) < this.#clickReach) return;
        this.steer(sub(pixel, last), pans);
        last = pixel;
      },
      release: () => { if (last === start) click()?.catch(complain); },
    };
  }

  /** Selects a marker, or a body, or follows a particle, or selects a collider by its inside. @param {Vec} pixel @param {import('./parts.js').Grip | null} grip */
  async #click(pixel, grip) {
    const hadSelection = this.#selected !== null;
    this.#selected = null;
    this.#tapped = hadSelection || !this.#tapped;
    if (grip) return this.#select(grip.part);
    if (!this.stage.running) return;
    const entry = await this.#entryAt(pixel);
    if (entry.list === 'bodies') return this.#select(entry);
    const { body } = await this.stage.engine.ask('follow', { camera: this.camera.framing(), pixel });
    if (!body.found && entry.index >= 0 && !this.byTouch) this.#select(entry);
  }

  /** @param {Entry} entry */
  #select(entry) {
    this.#selected = entry;
    this.#tapped = true;
    this.onPick(entry);
    this.stage.redraw(true);
  }

  /** @param {Vec} pixel @returns {Promise<{body: number, collider: number}>} their indexes, or -1 */
  async #pick(pixel) { return (await this.stage.engine.ask('pick', { camera: this.camera.framing(), pixel })).body; }

  /** @param {Vec} pixel @returns {Promise<Entry>} its index is -1 if there is none */
  async #entryAt(pixel) {
    const { body, collider } = await this.#pick(pixel);
    return body >= 0 ? { list: 'bodies', index: body } : { list: 'colliders', index: collider };
  }

  /** @param {Vec} pixel @param {import('./parts.js').Grip | null} grip */
  async #erase(pixel, grip) {
    const { scene } = this, { text } = scene;
    const { list, index } = grip?.part ?? await this.#entryAt(pixel);
    // After a double click, the same index is another part's.
    if (index >= 0) await scene.edit(() => scene.text === text ? erased(scene, list, index) : []);
  }

  /** @param {Vec} start @returns {Gesture} */
  #brush(start) {
    const { engine } = this.stage;
    if (this.name === 'spray' && !this.material) {
      toast('There is nothing to spray. Add a material first.', { bad: true });
      return {};
    }
    const stroke = this.scene.beginStroke();
    /** @param {Vec} pixel */
    const move = pixel => engine.tell('brush', {
      stroke, camera: this.camera.framing(),
      brush: { kind: this.name, pixel, at: this.camera.unproject(pixel), radius: this.brushRadius / this.camera.scale, material: this.material },
    });
    move(start);
    this.onBrush();
    return { move, cancel: () => engine.tell('brush') };
  }

  /** @param {import('./parts.js').Grip} grip @param {Vec} start @returns {Gesture} */
  #drag(grip, start) {
    const level = middle(grip.points), from = this.camera.unproject(start, level);
    const edits = mover(grip, this.scene, this.camera.distance > 0 ? 3 : 2);
    let dragged = false;
    return {
      move: pixel => {
        dragged ||= distance(pixel, start) >= this.#clickReach;
        if (dragged) this.scene.edit(edits(sub(this.camera.unproject(pixel, level), from), 1 / this.camera.scale), grip, true);
      },
      release: () => { if (!dragged) this.#select(grip.part); },
    };
  }

  /** @param {Vec} start @returns {Gesture} */
  #draw(start) {
    this.drawnFrom = start;
    return {
      release: end => { this.#finishDrawing(start, end).catch(complain); },
    };
  }

  /** @param {Vec} start @param {Vec} end */
  async #finishDrawing(start, end) {
    const { name, scene } = this, sketch = new Sketch(scene, this.camera, start, end), clicked = sketch.pixels < this.#clickReach;
    const shortestRope = 24; // pixels
    if (name === 'wall' && clicked || name === 'rope' && sketch.pixels < shortestRope) return toast(`Press, drag and let go to draw a ${name}.`);
    const tied = name === 'rope' && (await this.#pick(end)).collider >= 0;
    await scene.edit(() => name === 'wall' ? sketch.wall() : name === 'circle' ? sketch.circle(clicked) : name === 'body' ? sketch.body(clicked) : sketch.rope(tied));
  }
}
