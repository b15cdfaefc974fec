/** The save button as a bookmark alone, as the macro `save_mark` writes it. */
import { el } from "../core.js";
import { mount } from "../saved.js";

/** @param {string} id of a paper, a session or an event @param {string} title */
export function saveMark(id, title) {
  const button = el("button", { type: "button", class: "pp-button pp-mark", "data-paper": id, title });
  mount(/** @type {HTMLButtonElement} */ (button));
  return button;
}
