import { freshContext, palette } from '../dom.js';
import { add, distance, length } from '../numbers.js';
import { singular } from '../inspector/schema.js';
import { anchorOf, endsOf, isMarked, outlineOf } from './parts.js';

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {import('./camera.js').Camera} Camera */

/** @type {Record<string, string | undefined>} */
const markerColors = { emitters: palette.amber, forces: palette.violet, zones: palette.mint, bodies: palette.text, joints: palette.sky };
const mostMarkers = 200;

/**
 * Draws what is not part of the world: markers, the tool, and the ring round a followed particle.
 * @param {import('./stage.js').Stage} stage @param {import('./tools.js').Tools} tools
 */
export function drawOverlay(stage, tools) {
  const c = freshContext(stage.overlay), { camera } = stage, { pointer, drawnFrom } = tools, grip = tools.grip;
  const followed = stage.picture?.frame.followed;
  c.lineWidth = 1.5;
  if (followed) drawFollowed(c, followed, camera);
  stage.element.dataset.cursor = grip ? 'part' : tools.name;
  if (tools.showsMarkers) {
    for (const part of (stage.running?.parts ?? []).filter(p => isMarked(p, camera)).slice(0, mostMarkers)) {
      c.strokeStyle = markerColors[part.list] ?? palette.wall;
      handle(c, camera.project(anchorOf(part)), 6);
    }
  }
  const part = grip?.part ?? tools.selected;
  if (part) drawGrip(c, part, camera, tools.name === 'erase' ? palette.rose : palette.sky);
  if (!pointer) return;
  c.strokeStyle = palette.text;
  if (tools.isBrush) {
    c.globalAlpha = tools.gesture ? 0.8 : 0.35;
    ring(c, pointer, tools.brushRadius);
    c.globalAlpha = 1;
  }
  if (drawnFrom && tools.name === 'circle') ring(c, drawnFrom, distance(drawnFrom, pointer));
  else if (drawnFrom && tools.name === 'body') c.strokeRect(drawnFrom[0], drawnFrom[1], pointer[0] - drawnFrom[0], pointer[1] - drawnFrom[1]);
  else if (drawnFrom) line(c, [drawnFrom, pointer]);
  if (stage.element.matches(':focus-visible')) {
    for (const way of [[8, 0], [0, 8]]) line(c, [add(pointer, way), add(pointer, way, -1)]);
  }
}

/** @param {Context} c @param {Part} part @param {Camera} camera @param {string} color */
function drawGrip(c, part, camera, color) {
  [c.strokeStyle, c.lineWidth] = [color, 2];
  line(c, outlineOf(part, camera));
  for (const end of endsOf(part)) handle(c, camera.project(end.at), 4);
  if (!isMarked(part, camera)) return;
  const anchor = camera.project(anchorOf(part));
  handle(c, anchor, 8);
  [c.font, c.fillStyle] = ['12px system-ui, sans-serif', palette.text];
  c.fillText(`${singular(part.list)} ${part.index + 1}`, anchor[0] + 14, anchor[1] + 4);
}

/** @param {Context} c @param {Followed} particle @param {Camera} camera */
function drawFollowed(c, { position, velocity, radius }, camera) {
  const seen = camera.project(position), around = radius * seen[2] + 6;
  if (seen[2] === 0) return;
  c.strokeStyle = palette.text;
  ring(c, seen, around);
  const ahead = camera.project(add(position, velocity, 1 / seen[2] / (length(velocity) || 1)));
  const way = [ahead[0] - seen[0], ahead[1] - seen[1], 0];
  line(c, [add(seen, way, around), add(seen, way, around + 18)]);
}

/** @param {Context} c @param {Vec} at @param {number} radius */
function ring(c, [x, y], radius) {
  c.beginPath();
  c.arc(x, y, radius, 0, 2 * Math.PI);
  c.stroke();
}

/** @param {Context} c @param {Vec} at @param {number} radius */
function handle(c, at, radius) {
  if (at[2] === 0) return;
  ring(c, at, radius);
  c.fillStyle = '#0a0d16b0';
  c.fill();
  c.stroke();
}

/** @param {Context} c @param {Vec[]} points */
function line(c, points) {
  c.beginPath();
  for (const [x, y] of points) c.lineTo(x, y);
  c.stroke();
}
