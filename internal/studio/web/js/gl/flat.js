import { freshContext } from '../dom.js';
import { add, dot, scale, sub } from '../numbers.js';

/** @typedef {import('../scene/camera.js').Camera} Camera */

/** @param {RGBA} color */
const css = ([r, g, b, a]) => `rgb(${r} ${g} ${b} / ${a / 255})`;

/** Half the width of a wall's line, in pixels. @param {Camera} camera */
export const lineRadius = camera => Math.max(0.7, Math.min(camera.width, camera.height) / 720);

/**
 * Draws the background, and in two dimensions the bounds and colliders, as internal/scenery does.
 * @param {HTMLCanvasElement} canvas @param {Scenery} scenery @param {Camera} camera
 */
export function drawFlat(canvas, scenery, camera) {
  const c = freshContext(canvas, camera.width, camera.height), sky = c.createLinearGradient(0, 0, 0, camera.height);
  scenery.background.forEach((color, i, all) => sky.addColorStop(i / (all.length - 1), css(color)));
  c.fillStyle = sky;
  c.fillRect(0, 0, camera.width + 1, camera.height + 1);
  if (camera.distance > 0) return;

  const radius = lineRadius(camera);
  const [a, b] = scenery.bounds?.map(corner => camera.project(corner)) ?? [[0, 0], [camera.width, camera.height]];
  const [left, right, top, bottom] = [a[0], b[0], Math.min(a[1], b[1]), Math.max(a[1], b[1])];
  const inside = new Path2D();
  inside.rect(left, top, right - left, bottom - top);
  c.fillStyle = css(scenery.panel);
  c.fill(inside);
  for (const figure of scenery.figures) {
    c.save();
    if (figure.normal) c.clip(inside);
    drawFigure(c, figure, camera, radius);
    c.restore();
  }
  c.fillStyle = css(scenery.wall);
  const line = 2 * radius;
  if (scenery.walls[0]) for (const x of [left - line, right]) c.fillRect(x, top - line, line, bottom - top + 2 * line);
  if (scenery.walls[1]) for (const y of [top - line, bottom]) c.fillRect(left - line, y, right - left + 2 * line, line);
}

/** @param {CanvasRenderingContext2D} c @param {Figure} figure @param {Camera} camera @param {number} radius */
function drawFigure(c, figure, camera, radius) {
  const path = outline(figure, camera), inside = figure.tiles ? new Path2D() : path;
  for (const [x0, y0, x1, y1] of figure.tiles ?? []) {
    const [from, to] = [camera.project([x0, y0, 0]), camera.project([x1, y1, 0])];
    inside.rect(from[0], from[1], to[0] - from[0], to[1] - from[1]);
  }
  [c.fillStyle, c.strokeStyle, c.lineWidth] = [css(figure.fill), css(figure.line), 2 * radius * figure.weight];
  if (figure.filled) { // its line lies inside it, so that balls are seen to touch its edge
    c.fill(inside, 'evenodd');
    c.clip(inside, 'evenodd');
    c.lineWidth *= 2;
  }
  c.stroke(path);
}

/** @param {Figure} figure @param {Camera} camera */
function outline(figure, camera) {
  const path = new Path2D(), center = camera.project(figure.center ?? [0, 0, 0]).slice(0, 2);
  if (figure.radius) path.arc(center[0], center[1], figure.radius * camera.scale, 0, 2 * Math.PI);
  if (figure.normal) {
    const normal = [figure.normal[0], -figure.normal[1] * camera.up], along = [-normal[1], normal[0]];
    const height = dot(sub([0, 0], center), normal), foot = scale(normal, -height), far = camera.width + camera.height;
    for (const [side, depth] of [[-1, 0], [1, 0], [1, 1], [-1, 1]]) {
      const [x, y] = add(add(foot, along, side * far), normal, -depth * (far + Math.abs(height)));
      path.lineTo(x, y);
    }
  }
  for (const points of figure.paths ?? []) {
    for (let i = 0; i < points.length; i += 2) {
      const [x, y] = camera.project([points[i], points[i + 1], 0]);
      if (i === 0) path.moveTo(x, y);
      else path.lineTo(x, y);
    }
  }
  return path;
}
