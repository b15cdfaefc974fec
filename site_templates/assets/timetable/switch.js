/** The switch between the venue's time and the reader's. */
import { chooseOwnZone, usesOwnZone } from "../zone.js";

const changes = new EventTarget();

/** @param {() => void} listener */
export const onZoneChange = (listener) => changes.addEventListener("change", listener);

/** @param {HTMLElement} holder of the parts that the macro `zone_switch` writes, if the times have a zone */
export function mount(holder) {
  /** @param {string} name @returns {HTMLElement | null} */
  const part = (name) => holder.querySelector(`[data-part="${name}"]`);
  const [zones, own, note] = [part("zones"), part("own"), part("note")];
  if (!zones || !own || !note) return;
  own.textContent = new Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
  note.hidden = true;
  zones.hidden = false;
  for (const input of zones.querySelectorAll("input")) {
    input.checked = (input.value === "own") === usesOwnZone();
    input.addEventListener("change", () => {
      chooseOwnZone(input.value === "own");
      changes.dispatchEvent(new Event("change"));
    });
  }
}
