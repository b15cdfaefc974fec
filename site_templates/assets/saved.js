/** The button that puts a paper on the reading list or takes it off. */
import { el, t } from "./core.js";
import { onListChange, savedIds, storageTrouble, updateList } from "./reading/list.js";

function show(button, saved) {
  button.setAttribute("aria-pressed", saved);
  button.textContent = t(saved ? "saved.saved" : "paper.save");
}

onListChange(() => {
  const saved = new Set(savedIds());
  for (const button of document.querySelectorAll(".pp-save")) show(button, saved.has(button.dataset.paper));
});

function toggle(button) {
  const id = button.dataset.paper;
  updateList((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]));
  if (storageTrouble() === "unavailable" && !document.querySelector(".pp-save-trouble")) {
    button.after(el("span", { class: "pp-status pp-save-trouble", role: "alert" }, t("saved.unavailable")));
  }
}

/** @param {HTMLButtonElement} button with the paper's id in `data-paper` */
export function mount(button) {
  button.classList.add("pp-save");
  show(button, savedIds().includes(button.dataset.paper));
  button.addEventListener("click", () => toggle(button));
  button.hidden = false;
}
