import { fill, h } from '../dom.js';
import { openDialog } from '../menu.js';
import { sentence } from '../notices.js';

/**
 * Shows the paused world's step and hash, and runs the scene to any step.
 * @param {import('../engine.js').Engine} engine @param {number} lastStep that of the scene's duration
 */
export function showHash(engine, lastStep) {
  const steps = h('dd', { 'data-status': 'steps' }), hash = h('code', { 'data-status': 'hash' }), note = h('p', { class: 'note', role: 'status' });
  const target = h('input', { type: 'text', name: 'steps', inputmode: 'numeric', value: lastStep, 'aria-label': 'The step to run to' });
  const button = h('button', { class: 'primary', 'data-action': 'reach', onclick: () => reach().catch(report) }, 'Run');
  /** @param {unknown} error */
  const report = error => {
    note.textContent = sentence(error);
    button.disabled = false;
  };
  /** @param {Status} status */
  const show = status => {
    steps.textContent = String(status.steps);
    hash.textContent = status.hash;
    if (status.touched) fill(note, 'Edits or tools have changed this run on its way. Run starts it afresh.');
    else fill(note, 'The same hash comes on every machine, and from ', h('code', {}, `mote run --steps ${status.steps}`), '.');
  };
  const reach = async () => {
    const wanted = Number(target.value);
    if (!Number.isSafeInteger(wanted) || wanted < 0) throw new Error('give a whole number of steps, 0 or more');
    button.disabled = true;
    for (let reached = -1; dialog.open && reached < wanted;) {
      const { body } = await engine.ask('reach', { steps: wanted });
      show(body);
      reached = body.steps;
    }
    button.disabled = false;
  };
  const dialog = openDialog('Step and hash',
    h('dl', {}, h('dt', {}, 'Step'), steps, h('dt', {}, 'Hash'), h('dd', {}, hash)), note,
    h('div', { class: 'field' }, h('b', {}, 'Run to step'), h('div', { class: 'copyable' }, target, button), h('small', {}, `The scene’s duration ends at step ${lastStep}.`)));
  engine.ask('status').then(({ body }) => show(body), report);
}
