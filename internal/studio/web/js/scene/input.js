import { arrows, pixelOf } from '../dom.js';
import { add, clamp, distance, scale, sub } from '../numbers.js';

/**
 * Lets a mouse, fingers or the keyboard work the tools and the camera.
 * @param {import('./stage.js').Stage} stage @param {import('./tools.js').Tools} tools
 */
export function connectInput(stage, tools) {
  const { element, camera } = stage;
  /** @type {Map<number, Vec>} */ const pressed = new Map();

  element.addEventListener('pointerdown', event => {
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event, element));
    if (pressed.size > 1) tools.cancel();
    else tools.press(pixelOf(event, element), event.button !== 0, event.shiftKey || event.button === 1);
  });

  element.addEventListener('pointermove', event => {
    const pixel = pixelOf(event, element), last = pressed.get(event.pointerId);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (last) pressed.set(event.pointerId, pixel);
    if (!last || !other) return tools.move(pixel);
    camera.zoom(distance(pixel, other) / (distance(last, other) || 1), scale(add(pixel, other), 0.5));
    tools.steer(scale(sub(pixel, last), 0.5), true);
  });

  element.addEventListener('pointerup', event => { pressed.delete(event.pointerId); tools.release(); });
  element.addEventListener('pointercancel', event => { pressed.delete(event.pointerId); tools.cancel(); });
  element.addEventListener('pointerleave', () => tools.gesture || tools.move(null));
  element.addEventListener('blur', () => tools.cancel());
  element.addEventListener('contextmenu', event => event.preventDefault());

  element.addEventListener('wheel', event => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 5 : 1); // a pinch sets ctrlKey
    camera.zoom(Math.exp(-clamp(pixels, -200, 200) / 500), pixelOf(event, element));
    stage.redraw();
  }, { passive: false });

  element.addEventListener('keydown', event => {
    const way = arrows[event.key], size = [camera.width, camera.height], pointer = tools.pointer ?? scale(size, 0.5);
    if (way && event.shiftKey) tools.steer(scale(way, -30), event.altKey);
    else if (way) tools.move(add(pointer, way, event.repeat ? 14 : 8).map((value, axis) => clamp(value, 0, size[axis])));
    else if (event.key !== 'Enter' || event.repeat) return;
    else if (tools.gesture) tools.release();
    else tools.press(pointer);
    event.preventDefault();
  });
}
