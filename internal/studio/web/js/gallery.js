import { chooseFiles, importFiles } from './document/import.js';
import { documents, forgetDocument } from './document/sources.js';
import { deleteDraft, listDrafts, readPicture } from './document/storage.js';
import { fill, h } from './dom.js';
import { icon, iconButton } from './icons.js';
import { lessons } from './lessons/lessons.js';
import { tabMemory } from './memory.js';
import { failure, toast } from './notices.js';
import { offerStarters } from './starters.js';

/** @param {Studio} studio @param {AbortSignal} signal @returns {Promise<View>} */
export async function galleryView(studio, signal) {
  const { engine, catalog } = studio;
  const drafts = h('section', { class: 'drafts' }), fileLink = h('a', { class: 'button', href: '#/file', hidden: true });
  const showFile = () => {
    fileLink.hidden = !engine.hello?.file;
    fileLink.textContent = `Back to ${engine.hello?.file?.name}`;
  };
  showFile();
  engine.on('hello', showFile, signal);
  // A change that was made on leaving a scene may be kept only now.
  for (const scene of documents) scene.addEventListener('change', () => scene.keeper.writing || showDrafts(drafts), { signal });
  await showDrafts(drafts);

  const sections = [
    ...catalog.groups.map(group => section(group.title, group.summary, h('div', { class: 'cards' }, group.scenes.map(sceneCard)))),
    section('Lessons', 'how a particle engine works, one idea at a time', h('div', { class: 'lesson-cards' }, lessons.map(lessonCard))),
  ];
  const main = h('div', { class: 'gallery', onscroll: event => tabMemory.set('gallery', event.target.scrollTop) },
    h('section', { class: 'welcome' },
      h('h1', {}, 'Pick a scene, then poke it.'),
      h('p', {}, 'Everything here is simulated live. Push the particles about, change any number, or start from nothing, and share what you make as a link.'),
      h('div', { class: 'actions' },
        h('button', { class: 'primary', 'data-action': 'new', onclick: () => offerStarters(catalog) }, icon('plus'), 'New scene'),
        h('button', {
          'data-action': 'open', title: 'A scene, effect, level, mesh or texture. You can also drop files on the page.',
          onclick: async () => importFiles(studio, await chooseFiles(true)),
        }, icon('open'), 'Open a file'),
        fileLink)),
    drafts, sections);
  const jumps = h('nav', { class: 'jumps', 'aria-label': 'Groups' }, sections.map(target =>
    h('button', { class: 'quiet', onclick: () => target.scrollIntoView({ behavior: 'smooth' }) }, target.dataset.group)));
  return { title: '', bar: [jumps], main, shown() { main.scrollTop = tabMemory.get('gallery') ?? 0; } };
}

/** @param {string} title @param {string} summary */
const heading = (title, summary) => h('h2', {}, title, h('small', {}, summary));

/** @param {string} title @param {string} summary @param {HTMLElement} content */
const section = (title, summary, content) => h('section', { 'data-group': title, 'aria-label': title }, heading(title, summary), content);

/** @param {string | undefined} url @param {string | false} tag */
function picture(url, tag) {
  const image = url && h('img', { loading: 'lazy', alt: '', src: url, onload: event => event.target.classList.add('loaded') });
  return h('div', { class: 'picture' }, image, tag && h('span', { class: 'tag' }, tag));
}

/** @param {Card} card */
const sceneCard = card => h('a', { class: 'card', href: `#/scene/${card.name}` },
  picture(`pictures/${card.name}.jpg`, card.dimensions === 3 && '3D'), h('h3', {}, card.title), h('p', {}, card.description));

/** @param {import('./lessons/kit.js').Lesson} lesson @param {number} index */
const lessonCard = (lesson, index) => h('a', { class: 'card lesson-card', href: `#/lesson/${lesson.name}` },
  h('span', { class: 'number' }, String(index + 1)), h('h3', {}, lesson.title), h('p', {}, lesson.summary));

/** @param {HTMLElement} element */
async function showDrafts(element) {
  const drafts = (await listDrafts()).filter(draft => draft.listed);
  const cards = await Promise.all(drafts.map(async draft => {
    const name = draft.file ? draft.name : draft.title || draft.name || 'Untitled';
    const edited = new Date(draft.updated).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    const remove = () => deleteDraft(draft.id).then(restore => {
      forgetDocument(draft.id);
      toast(`Deleted the draft “${name}”.`, { undo: () => restore().then(() => showDrafts(element), failure('Not restored')) });
      return showDrafts(element);
    }, failure('Not deleted'));
    return h('div', { class: 'draft' },
      h('a', { class: 'card', href: `#/draft/${draft.id}` }, picture(await readPicture(draft.id), draft.file !== '' && 'Not saved'), h('h3', {}, name), h('p', {}, edited)),
      iconButton('trash', `Delete the draft ${name}`, remove));
  }));
  element.hidden = drafts.length === 0;
  fill(element, heading('Your drafts', 'kept in this browser; download those that matter'), h('div', { class: 'cards' }, cards));
}
