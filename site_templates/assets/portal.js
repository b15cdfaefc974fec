/** Runs on every page: the header's controls, and the modules that the page's elements name. */

/** @type {WeakSet<Element>} */
const started = new WeakSet();

/**
 * The matching elements that no earlier call has given.
 * @param {string} selector
 */
function newElements(selector) {
  const elements = [...document.querySelectorAll(selector)].filter((element) => !started.has(element));
  for (const element of elements) started.add(element);
  return /** @type {HTMLElement[]} */ (elements);
}

function startPage() {
  // A reader who never searches downloads none of the search code. Without it, the form still submits.
  for (const form of /** @type {HTMLFormElement[]} */ (newElements("form.pp-search"))) {
    form.setAttribute("action", form.action); // the header outlives its page under navigation.instant
    const attach = () => import("./search/box.js").then((box) => box.attach(form), console.warn);
    if (form.contains(document.activeElement)) attach();
    else form.addEventListener("focusin", attach, { once: true });
  }

  for (const element of newElements("[data-module]")) {
    // Leaving the page cuts the request short, and every page can be read without its modules.
    import(`./${element.dataset.module}.js`).then((module) => module.mount(element), console.warn);
  }

  // On a phone the menu scrolls sideways, and the current entry may start out of sight.
  for (const current of newElements(".pp-nav [aria-current], .md-tabs__item--active")) {
    const menu = /** @type {HTMLElement} */ (current.parentElement);
    menu.scrollLeft = current.offsetLeft - menu.offsetLeft - (menu.clientWidth - current.clientWidth) / 2;
  }
}

/** @param {KeyboardEvent} event */
function focusSearch(event) {
  const fields = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";
  const typing = event.target instanceof Element && event.target.closest(fields);
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey || typing) return;
  const box = [...document.getElementsByName("q")].find((input) => input.offsetParent);
  if (!(box instanceof HTMLInputElement)) return;
  event.preventDefault();
  box.focus();
  box.select();
}

function switchScheme() {
  const scheme = document.body.dataset.mdColorScheme === "slate" ? "default" : "slate";
  document.body.dataset.mdColorScheme = scheme;
  try {
    localStorage.setItem("paperportal.scheme", scheme);
  } catch {
    // Without storage the choice lasts for this page.
  }
}

startPage();
document.querySelector(".pp-scheme")?.addEventListener("click", switchScheme);
// A host's own search keeps the key.
if (!document.forms.namedItem("search")) document.addEventListener("keydown", focusSearch);

if (document.querySelector('link[data-offline="always"]')) {
  // Once the page is at rest, so that what is fetched for later does not slow it.
  const keep = () => import("./offline/keep.js").then((module) => module.keep(), console.warn);
  addEventListener("load", () => setTimeout(keep, 1000));
}

// Material announces here each page that navigation.instant brings in.
const pages = /** @type {{document$?: {subscribe: (listener: () => void) => void}}} */ (self).document$;
if (pages) {
  pages.subscribe(startPage);
  import("./material.js").then((material) => material.fit(), console.warn);
  // Material would take each alternate for another site, ask for a sitemap below it, and reroute its links.
  const alternates = document.querySelectorAll("link[rel=alternate]");
  for (const link of alternates) link.setAttribute("rel", "");
  pages.subscribe(() => setTimeout(() => alternates.forEach((link) => link.setAttribute("rel", "alternate"))));
}
