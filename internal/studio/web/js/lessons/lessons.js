import { h } from '../dom.js';
import { balls } from './balls.js';
import { maze } from './maze.js';
import { neighbours } from './neighbours.js';
import { solvers } from './solvers.js';
import { wall } from './wall.js';

export const lessons = [neighbours, solvers, wall, balls, maze];

/** @param {import('../engine.js').Engine} engine @param {string} name @param {AbortSignal} signal @returns {View | undefined} */
export function lessonView(engine, name, signal) {
  const at = lessons.findIndex(lesson => lesson.name === name);
  if (at < 0) return undefined;
  const { title, summary, build } = lessons[at], { text, figure } = build(engine, signal), next = lessons[at + 1];
  const steps = h('nav', { class: 'steps', 'aria-label': 'Lessons' }, lessons.map((lesson, i) =>
    h('a', { href: `#/lesson/${lesson.name}`, title: lesson.title, 'aria-label': lesson.title, 'aria-current': i === at && 'page' }, String(i + 1))));
  const main = h('div', { class: 'lesson', 'data-lesson': name },
    h('header', {}, h('p', { class: 'eyebrow' }, `Lesson ${at + 1} of ${lessons.length}`), h('h1', {}, title), h('p', { class: 'summary' }, summary)),
    h('article', {}, text,
      h('a', { class: 'button', href: next ? `#/lesson/${next.name}` : '#/' }, next ? `Next: ${next.title}` : 'Back to the scenes')),
    h('section', { class: 'figure', 'aria-label': 'The live figure' }, figure));
  return { title, bar: [h('a', { class: 'crumb', href: '#/' }, 'Scenes and lessons'), h('span', { class: 'spacer' }), steps], main };
}
