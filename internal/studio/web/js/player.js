// The bare player, for a frame in another page. It plays the scene in its link, and keeps nothing.

import { connect } from './connect.js';
import { unpackLink } from './document/link.js';
import { byID, fill, h, pixelOf } from './dom.js';
import { icon, iconButton } from './icons.js';
import { complain, sentence } from './notices.js';
import { sub } from './numbers.js';
import { Stage } from './scene/stage.js';

const studioLink = h('a', { class: 'button', href: `./${location.hash}`, target: '_blank', rel: 'noopener' },
  h('img', { src: 'icon.svg', alt: '', width: 16, height: 16 }), 'Open in mote');

/** @param {unknown} error */
function giveUp(error) {
  byID('loading').hidden = true;
  fill(byID('main'), h('div', { class: 'problem' }, h('p', {}, sentence(error)), studioLink));
}

/** A drag orbits a scene in three dimensions. The wheel, and a finger that moves up or down, are left to the page round the player. @param {Stage} stage */
function letOrbit(stage) {
  const { element, camera } = stage;
  element.addEventListener('pointerdown', press => {
    if (camera.distance === 0) return;
    let last = pixelOf(press, element);
    element.setPointerCapture(press.pointerId);
    element.onpointermove = event => {
      camera.orbit(sub(pixelOf(event, element), last));
      last = pixelOf(event, element);
      stage.redraw();
    };
    element.onlostpointercapture = () => { element.onpointermove = null; };
  });
}

async function start() {
  const scene = await unpackLink(location.hash), { engine } = await connect();
  const stage = new Stage(engine, new AbortController().signal);
  let playing = !matchMedia('(prefers-reduced-motion: reduce)').matches, inSight = true, ended = false;
  const sync = () => {
    const label = playing ? 'Pause' : 'Play';
    fill(toggle, icon(playing ? 'pause' : 'play')).setAttribute('aria-label', label);
    toggle.title = label;
    engine.tell('play', { speed: playing && inSight && !document.hidden ? 1 : 0 });
  };
  /** @param {boolean} wanted */
  const play = wanted => {
    playing = wanted;
    sync();
  };
  /** @param {unknown} error */
  const end = error => {
    ended = true;
    giveUp(error);
  };
  const toggle = iconButton('pause', 'Pause', () => play(!playing)), clock = h('span', { class: 'clock' });
  const open = async () => {
    /** @type {Outcome} */
    const { running, faults: [fault] } = (await engine.ask('open', { ...scene, guarded: true })).body;
    if (fault) return end(`The scene has an error: ${[fault.key, fault.problem].filter(Boolean).join(': ')}`);
    document.title = running?.title || 'mote';
    stage.element.setAttribute('aria-label', running?.description || document.title);
    stage.running = running;
    stage.begin();
    sync();
  };

  stage.element.setAttribute('role', 'img');
  stage.element.removeAttribute('tabindex');
  stage.onFrame = frame => { clock.textContent = `${frame.time.toFixed(1)} s`; };
  letOrbit(stage);
  fill(byID('main'), stage.element,
    h('div', { class: 'controls' }, toggle, iconButton('reset', 'Start again', () => engine.tell('reset')), clock, h('span', { class: 'spacer' }), studioLink));
  new IntersectionObserver(entries => {
    inSight = entries[entries.length - 1].isIntersecting;
    sync();
  }).observe(stage.element);
  document.addEventListener('visibilitychange', sync);
  engine.on('hello', () => ended || open().catch(complain));
  engine.on('stopped', ({ error }) => {
    play(false);
    complain(error);
  });
  engine.on('refused', ({ error }) => end(`This scene is too heavy to play here: ${error}`));
  engine.on('lost', ({ error, body: died }) => died && end(error));
}

addEventListener('hashchange', () => location.reload());
start().catch(giveUp);
