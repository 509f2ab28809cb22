import { packLink } from '../document/link.js';
import { h } from '../dom.js';
import { commitTyping } from '../inspector/controls.js';
import { browserMemory } from '../memory.js';
import { openDialog } from '../menu.js';
import { failure } from '../notices.js';

/** Shows a link that holds the scene, and the code that embeds its player. @param {import('../document/document.js').SceneDocument} scene */
export async function share(scene) {
  commitTyping();
  await scene.settled();
  try {
    if (scene.outcome?.faults.length) throw new Error('the scene has errors; correct them first');
    /** @type {Bundle} */
    const { text, files } = (await scene.engine.ask('gather', { text: scene.text })).body;
    showLinks(await packLink(text, files ?? {}), scene.title, Boolean(scene.catalog.engine));
  } catch (error) {
    failure('Not shared')(error);
  }
}

/** @param {string} fragment @param {string} title @param {boolean} onSite */
function showLinks(fragment, title, onSite) {
  const here = new URL('./', location.href), link = copyable('link', 'Link'), embed = copyable('embed', 'Code to embed');
  const preview = h('a', { target: '_blank', rel: 'noopener' }, 'See the player');
  const warning = h('p', { class: 'warning' }, 'Until you give one, the link works only on this computer, while mote runs, and the player cannot be embedded.');
  const address = h('input', {
    type: 'text', name: 'site', inputmode: 'url', placeholder: 'https://example.org/mote/', spellcheck: 'false', value: browserMemory.get('site') ?? '',
    oninput() {
      browserMemory.set('site', address.value);
      show();
    },
  });
  const show = () => {
    const site = onSite ? here : siteAt(address.value), base = site ?? here;
    warning.hidden = Boolean(site);
    link.field.value = base.href + fragment;
    preview.href = new URL('player.html', base).href + fragment;
    embed.field.value = `<iframe src="${escaped(preview.href)}" title="${escaped(title || 'A particle scene')}" width="640" height="400" loading="lazy" style="border: 0; max-width: 100%"></iframe>`;
  };
  show();
  openDialog('Share',
    h('p', {}, 'The link holds the whole scene as it is now, and nothing is uploaded. It plays from the start, without what you have sprayed or pushed.'),
    !onSite && h('label', { class: 'field' }, h('b', {}, 'The address of a mote site'), address,
      h('small', {}, 'Any copy of the studio on the web. The manual’s page on sharing tells how to make one.'), warning),
    link.element, embed.element, h('p', { class: 'note' }, 'Paste the code into a course page or a blog. ', preview));
}

/** The folder of a site, from an address of it or of a page in it. @param {string} address */
function siteAt(address) {
  const typed = address.trim();
  if (!typed) return null;
  try {
    const url = new URL(/^\w+:\/\//.test(typed) ? typed : `https://${typed}`);
    return /^https?:$/.test(url.protocol) ? new URL(url.origin + url.pathname.replace(/\/([^/]*\.html?)?$|$/, '/')) : null;
  } catch {
    return null;
  }
}

/** @param {string} text */
const escaped = text => text.replace(/[&<>"']/g, character => `&#${character.charCodeAt(0)};`);

/** @param {string} name @param {string} label */
function copyable(name, label) {
  const field = h('input', { type: 'text', name, readonly: true, 'aria-label': label, onfocus: event => event.target.select() });
  const button = h('button', {
    class: name === 'link' && 'primary',
    async onclick() {
      field.select();
      // Only a secure page has the clipboard, and a school's own server may not be one.
      const copied = navigator.clipboard ? await navigator.clipboard.writeText(field.value).then(() => true, () => false) : document.execCommand('copy');
      button.textContent = copied ? 'Copied' : 'Failed';
      setTimeout(() => { button.textContent = 'Copy'; }, 2000);
    },
  }, 'Copy');
  return { field, element: h('div', { class: 'field' }, h('b', {}, label), h('div', { class: 'copyable' }, field, button)) };
}
