/** @param {Vec} a @param {Vec} b @returns {Vec} a + b × times */
export const add = (a, b, times = 1) => a.map((value, i) => value + b[i] * times);
/** @param {Vec} a @param {Vec} b */
export const sub = (a, b) => add(a, b, -1);
/** @param {Vec} a @param {number} factor */
export const scale = (a, factor) => a.map(value => value * factor);
/** @param {Vec} a @param {Vec} b */
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
/** @param {Vec} a */
export const length = a => Math.hypot(...a);
/** @param {Vec} a @param {Vec} b */
export const distance = (a, b) => length(sub(a, b));
/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** A number for people, to so many digits. @param {number} value */
export function brief(value, digits = 3) {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e9)) return value.toExponential(digits - 2).replace('e+', 'e');
  return (value + 0).toLocaleString('en', size >= 10 ** digits ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits });
}

/** A count with its noun, such as "1 step" or "2 steps". @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} seconds */
export const duration = seconds => seconds < 1e-3 ? `${brief(seconds * 1e6, 2)} µs` : `${brief(seconds * 1e3, 2)} ms`;

/** A number for a scene file, without the digits that are finer than grain. @param {number} value @param {number} grain */
export function written(value, grain) {
  const unit = 10 ** Math.floor(Math.log10(grain));
  return String(Number((Math.round(value / unit) * unit).toPrecision(12)));
}

/** Whether text is a plain number, and not arithmetic. @param {unknown} text */
export const isNumeral = text => typeof text === 'string' && text.trim() !== '' && Number.isFinite(Number(text));
