/** Says what opens without a network, and offers to keep the search too. */
import { language, t } from "../core.js";
import { onListChange } from "../reading/list.js";
import { keep } from "./keep.js";

const MEGABYTE = 1e6;

/** @param {number} bytes */
function sizeText(bytes) {
  const [amount, unit] = bytes < MEGABYTE ? [bytes / 1000, "kilobyte"] : [bytes / MEGABYTE, "megabyte"];
  return amount.toLocaleString(language, { style: "unit", unit, maximumSignificantDigits: 2 });
}

/** @param {HTMLElement} panel */
export function mount(panel) {
  const [status, label, text] = ["p", "label", "span"].map((tag) => /** @type {HTMLElement} */ (panel.querySelector(tag)));
  const choice = /** @type {HTMLInputElement} */ (panel.querySelector("input"));
  const ready = document.querySelector('link[data-offline="always"]') ? "offline.ready_programme" : "offline.ready";
  let turn = 0;

  /** @param {boolean} [search] */
  async function update(search) {
    const mine = ++turn;
    panel.ariaBusy = "true";
    const answer = await keep({ search, measure: true }, (share) => {
      status.textContent = t("offline.fetching", { share: share.toLocaleString(language, { style: "percent" }) });
    });
    if (mine !== turn) return;
    panel.ariaBusy = null;
    panel.hidden = !answer;
    status.textContent = t(answer?.complete ? ready : "offline.failed");
    choice.checked = Boolean(answer?.search);
    label.hidden = !answer?.bytes;
    text.textContent = t("offline.search", { size: sizeText(answer?.bytes ?? 0) });
  }

  choice.addEventListener("change", () => update(choice.checked));
  onListChange(() => update());
  addEventListener("online", () => update());
  update();
}
