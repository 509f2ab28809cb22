import { arrows, pixelOf } from '../dom.js';
import { add, clamp, distance, scale, sub } from '../numbers.js';

/** A finger does nothing for so many milliseconds, since it may be the first of a pinch. */
const pinchWait = 140;

/**
 * Lets a mouse, fingers or the keyboard work the tools and the camera.
 * @param {import('./stage.js').Stage} stage @param {import('./tools.js').Tools} tools
 */
export function connectInput(stage, tools) {
  const { element, camera } = stage;
  /** @type {Map<number, Vec>} */ const pressed = new Map();
  /** The press of a finger that is waiting. @type {{timer: number, begin(): void} | null} */ let held = null;
  /** Two fingers have been down, and so none works a tool until all are lifted. */ let pinched = false;

  const dropHeld = () => {
    clearTimeout(held?.timer);
    held = null;
  };

  element.addEventListener('pointerdown', event => {
    const pixel = pixelOf(event, element);
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    tools.byTouch = event.pointerType === 'touch';
    pinched = pressed.size > 1;
    dropHeld();
    if (pinched) return tools.cancel();
    if (!tools.byTouch) return tools.press(pixel, event.button !== 0, event.shiftKey || event.button === 1);
    const begin = () => {
      dropHeld();
      tools.press(pixel);
      tools.move(pressed.get(event.pointerId) ?? pixel);
    };
    held = { timer: setTimeout(begin, pinchWait), begin };
  });

  element.addEventListener('pointermove', event => {
    const pixel = pixelOf(event, element), last = pressed.get(event.pointerId);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (last) pressed.set(event.pointerId, pixel);
    else tools.byTouch = event.pointerType === 'touch';
    if (last && other) {
      camera.zoom(distance(pixel, other) / (distance(last, other) || 1), scale(add(pixel, other), 0.5));
      tools.steer(scale(sub(pixel, last), 0.5), true);
    } else if (!held && !(last && pinched)) {
      tools.move(pixel);
    }
  });

  element.addEventListener('pointerup', event => {
    held?.begin();
    pressed.delete(event.pointerId);
    tools.release();
  });
  element.addEventListener('pointercancel', event => {
    dropHeld();
    pressed.delete(event.pointerId);
    tools.cancel();
  });
  element.addEventListener('pointerleave', () => tools.gesture || tools.move(null));
  element.addEventListener('blur', () => tools.cancel());
  // Otherwise Chrome takes a quick drag for a fling, and spends the next tap, wherever it is, on stopping that.
  element.addEventListener('touchmove', event => event.preventDefault(), { passive: false });
  element.addEventListener('contextmenu', event => event.preventDefault());

  element.addEventListener('wheel', event => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 5 : 1); // a pinch sets ctrlKey
    camera.zoom(Math.exp(-clamp(pixels, -200, 200) / 500), pixelOf(event, element));
    stage.redraw();
  }, { passive: false });

  element.addEventListener('keydown', event => {
    const way = arrows[event.key], size = [camera.width, camera.height], pointer = tools.pointer ?? scale(size, 0.5);
    if (!way && (event.key !== 'Enter' || event.repeat)) return;
    event.preventDefault();
    tools.byTouch = false;
    if (way && event.shiftKey) tools.steer(scale(way, -30), event.altKey);
    else if (way) tools.move(add(pointer, way, event.repeat ? 14 : 8).map((value, axis) => clamp(value, 0, size[axis])));
    else if (tools.gesture) tools.release();
    else tools.press(pointer);
  });
}
