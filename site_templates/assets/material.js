/** Fits the portal to Material's script, on the pages that load it. */
import { el, root, siteUrl, t } from "./core.js";

/** Generated pages have their own scripts and history, so navigation.instant must leave their links alone. */
function loadGeneratedPagesWhole() {
  const folders = document.querySelector("meta[name=pp-generated]")?.getAttribute("content")?.split(" ");
  /** @param {Event} event */
  const exempt = ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (!link || !link.href.startsWith(root.href)) return;
    const folder = link.pathname.slice(root.pathname.length).split("/")[0];
    if (!folder || folders?.includes(folder)) link.target ||= "_self"; // Material passes over a link with a target
  };
  if (folders) document.addEventListener("click", exempt, { capture: true });
}

/** A host's search knows no papers, so it offers the same words to the portal's. */
function offerPapersInHostSearch() {
  const input = document.forms.namedItem("search")?.elements.namedItem("query");
  if (!(input instanceof HTMLInputElement)) return;
  const link = el("a", { class: "md-search-result__link pp-to-papers" });
  const update = () => {
    link.textContent = t("frame.search_papers", { query: input.value });
    link.setAttribute("href", siteUrl(`search/?${new URLSearchParams({ q: input.value })}`));
    link.hidden = !input.value.trim();
  };
  input.addEventListener("input", update);
  update();
  document.querySelector(".md-search-result__meta")?.after(link);
}

export function fit() {
  loadGeneratedPagesWhole();
  offerPapersInHostSearch();
}
