// Small helpers for the document. Text always goes in as text, and never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The value of the checked one among the radio buttons of this `name`. @param {string} name */
export function chosen(name) {
  return find(`[name="${name}"]:checked`, HTMLInputElement).value;
}

/** @param {string} name @param {string} value */
export function choose(name, value) {
  find(`[name="${name}"][value="${value}"]`, HTMLInputElement).checked = true;
}

/** @param {number} nanoseconds */
export function duration(nanoseconds) {
  if (nanoseconds < 999.5) return `${Math.round(nanoseconds)} ns`;
  const [value, unit] = nanoseconds < 999_500 ? [nanoseconds / 1e3, "µs"] : [nanoseconds / 1e6, "ms"];
  return `${value.toPrecision(3)} ${unit}`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
