import { h } from './dom.js';
import { lessons } from './lessons/lessons.js';

/** @param {import('./engine.js').Engine} engine @param {Hello} hello @returns {View} */
export function galleryView(engine, hello) {
  const main = h('div', { class: 'gallery' },
    h('section', { class: 'welcome' },
      h('h1', {}, 'Pick a scene, then poke it.'),
      h('p', {}, 'Everything here is simulated live. Push the particles about, draw walls, change any number, and take the result home as a picture or a scene file.'),
      hello.file ? h('a', { class: 'button primary', href: '#/file' }, `Back to ${hello.file}`)
        : h('a', { class: 'button', href: `#/lesson/${lessons[0].name}` }, 'Or learn how it works, in five short lessons')),
    h('section', { 'aria-labelledby': 'scenes' },
      h('h2', { id: 'scenes' }, 'Scenes', h('small', {}, 'each is a short text file that you can edit')),
      h('div', { class: 'cards' }, hello.scenes.map(card => sceneCard(card, engine.transport.pictureURL(card.name))))),
    h('section', { 'aria-labelledby': 'lessons' },
      h('h2', { id: 'lessons' }, 'Lessons', h('small', {}, 'how a particle engine works, one idea at a time')),
      h('div', { class: 'lesson-cards' }, lessons.map((lesson, i) =>
        h('a', { class: 'card lesson-card', href: `#/lesson/${lesson.name}` },
          h('span', { class: 'number' }, String(i + 1)), h('h3', {}, lesson.title), h('p', {}, lesson.summary))))));
  return { title: '', bar: [h('span', { class: 'crumb' }, 'studio'), h('span', { class: 'spacer' }), jump('Scenes', 'scenes'), jump('Lessons', 'lessons')], main };
}

/** @param {string} name @param {string} id */
const jump = (name, id) => h('button', { class: 'quiet', onclick: () => document.getElementById(id)?.scrollIntoView({ behavior: 'smooth' }) }, name);

/** @param {Card} card @param {string} picture */
function sceneCard(card, picture) {
  const image = h('img', { loading: 'lazy', alt: '', src: picture, onload() { image.classList.add('loaded'); } });
  return h('a', { class: 'card', href: `#/scene/${card.name}` },
    h('div', { class: 'picture' }, image, card.dimensions === 3 && h('span', { class: 'tag' }, '3D')),
    h('h3', {}, card.title || card.name), h('p', {}, card.description));
}
