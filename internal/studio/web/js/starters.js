import { h } from './dom.js';
import { openDialog } from './menu.js';

/** Asks what a new scene is to start from. @param {Catalog} catalog */
export function offerStarters({ starters }) {
  const dialog = openDialog('New scene', h('div', { class: 'starters' }, starters.map(starter =>
    h('a', { class: 'card', href: `#/new/${starter.name}`, onclick: () => dialog.close() },
      h('div', { class: 'picture' }, h('img', { class: 'loaded', alt: '', src: `pictures/new-${starter.name}.jpg` })),
      h('h3', {}, starter.title), h('p', {}, starter.description)))));
}
