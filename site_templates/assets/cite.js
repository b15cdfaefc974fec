/** Turns a paper's citations, which are all on show without JavaScript, into one at a time to copy or download. */
import { download, el, t } from "./core.js";

function addLeftOut(panel) {
  const abstract = [...document.querySelectorAll(".pp-abstract p:not(.pp-cut)")].map((p) => p.textContent).join(" ");
  if (abstract) document.head.append(el("meta", { name: "citation_abstract", content: abstract }));
  const formats = [["RIS", "ris", "ris"], ["CSL-JSON", "json", "csl"], [t("cite.text"), "txt", "prose"]];
  const places = formats.map(([label, extension, key]) => {
    const place = el("pre");
    panel.append(el("section", { "data-extension": extension }, el("h3", {}, label), place));
    return [place, key];
  });
  return async () => {
    const { loadPapers } = await import("./store.js");
    const [paper] = await loadPapers([document.querySelector("[data-paper]").dataset.paper]);
    for (const [place, key] of places) place.textContent = paper[key].trim();
  };
}

/** @param {HTMLButtonElement} opener the Cite button at the top of the page */
export function mount(opener) {
  const panel = document.getElementById("cite");
  const completeCitations = "more" in opener.dataset ? addLeftOut(panel) : () => {};
  const sections = [...panel.querySelectorAll("section")];
  const status = el("span", { role: "status", class: "pp-muted" });
  let chosen = sections[0];
  const citation = () => chosen.querySelector("pre");

  const tabs = sections.map((section) =>
    el("button", { type: "button", onclick: () => choose(section) }, section.querySelector("h3").textContent),
  );

  async function whole() {
    try {
      if (!citation().textContent) await completeCitations();
    } catch {
      status.textContent = t("store.failed");
    }
    return Boolean(citation().textContent);
  }

  function choose(section) {
    chosen = section;
    status.textContent = "";
    whole();
    sections.forEach((other, index) => {
      other.hidden = other !== section;
      tabs[index].setAttribute("aria-pressed", other === section);
    });
  }

  async function copy() {
    if (!(await whole())) return;
    try {
      await navigator.clipboard.writeText(citation().textContent);
      status.textContent = t("cite.copied");
    } catch {
      // Browsers keep the clipboard from pages that are not served over HTTPS.
      getSelection().selectAllChildren(citation());
      status.textContent = t("cite.selected");
    }
  }

  const save = async () =>
    (await whole()) &&
    download(`${opener.dataset.name}.${chosen.dataset.extension}`, "text/plain", `${citation().textContent}\n`);

  sections[0].before(el("div", { class: "pp-tabs", role: "group", "aria-label": t("cite.formats") }, ...tabs));
  panel.append(
    el(
      "div",
      { class: "pp-actions" },
      el("button", { type: "button", class: "pp-button", onclick: copy }, t("cite.copy")),
      el("button", { type: "button", class: "pp-button", onclick: save }, t("cite.download")),
      status,
    ),
  );
  panel.classList.add("pp-cite--tabbed");
  choose(chosen);

  opener.hidden = false;
  opener.addEventListener("click", () => {
    tabs[sections.indexOf(chosen)].focus({ preventScroll: true });
    panel.scrollIntoView({ block: "center" });
  });
}
