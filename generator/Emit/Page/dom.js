// Text reaches the page only as text nodes and attribute values.
/* exported byId, make, makeButton, unique, count */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
const makeButton = (label, onclick) => make("button", { type: "button", onclick }, label);

/**
 * @template Item
 * @param {Item[]} items
 */
const unique = (items) => [...new Set(items)];

/**
 * @param {number} number
 * @param {string} noun
 */
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
