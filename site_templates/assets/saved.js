/** The button that puts a paper on the reading list or takes it off. */
import { el, t } from "./core.js";
import { onListChange, storageTrouble } from "./reading/list.js";
import { savedEntries, updateEntries } from "./reading/programme.js";

function show(button, saved) {
  button.setAttribute("aria-pressed", saved);
  button.textContent = t(saved ? "saved.saved" : "paper.save");
}

onListChange(() => {
  const saved = new Set(savedEntries());
  for (const button of document.querySelectorAll(".pp-save")) show(button, saved.has(button.dataset.paper));
});

function toggle(button) {
  const id = button.dataset.paper;
  updateEntries((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]));
  import("./reading/changes.js").then((module) => module.remember(id)).catch(() => {});
  import("./offline/keep.js").then((module) => module.keep(), () => {});
  if (storageTrouble() === "unavailable" && !document.querySelector(".pp-save-trouble")) {
    button.after(el("span", { class: "pp-status pp-save-trouble", role: "alert" }, t("saved.unavailable")));
  }
}

/** @param {HTMLButtonElement} button with the paper's id in `data-paper` */
export function mount(button) {
  button.classList.add("pp-save");
  show(button, savedEntries().includes(button.dataset.paper));
  button.addEventListener("click", () => toggle(button));
  button.hidden = false;
}
