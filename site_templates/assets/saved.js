/** The button that puts a paper on the reading list or takes it off. */
import { el, t } from "./core.js";
import { onListChange, savedIds, storageTrouble, updateList } from "./reading/list.js";

onListChange(() => {
  const saved = new Set(savedIds());
  for (const button of document.querySelectorAll(".pp-save")) {
    button.setAttribute("aria-pressed", saved.has(button.dataset.paper));
  }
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
  if (!button.textContent.trim()) button.append(t("saved.save"));
  button.setAttribute("aria-pressed", savedIds().includes(button.dataset.paper));
  button.addEventListener("click", () => toggle(button));
  button.hidden = false;
}
