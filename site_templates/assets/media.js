/** Shows a video, slides or a poster in place of its link, once the reader asks for it. */
import { el } from "./core.js";

const ATTRIBUTES = {
  iframe: { allow: "autoplay; fullscreen; picture-in-picture", referrerpolicy: "strict-origin-when-cross-origin" },
  video: { controls: true, autoplay: true, playsinline: true },
  img: { referrerpolicy: "no-referrer" },
};

/** @param {HTMLAnchorElement} link with the `data-element` to show, its `data-source` and its `data-label` */
export function mount(link) {
  const { source = "", label = "" } = link.dataset;
  const tag = /** @type {keyof typeof ATTRIBUTES} */ (link.dataset.element);
  // A phone has no viewer for a PDF inside a page, so there the link stays a link.
  if (/\.pdf(?:$|[?#])/i.test(source) && !navigator.pdfViewerEnabled) return;
  const show = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const shown = el(tag, { src: source, [tag === "img" ? "alt" : "title"]: label, ...ATTRIBUTES[tag] });
    const holder = el(tag === "img" ? "a" : "div", { class: "pp-media__shown", href: tag === "img" && link.href }, shown);
    shown.addEventListener("error", () => {
      link.removeEventListener("click", show);
      holder.replaceWith(link);
    });
    link.replaceWith(holder);
    (tag === "img" ? holder : shown).focus();
  };
  link.addEventListener("click", show);
}
