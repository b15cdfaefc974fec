/** Runs on every page: the colour scheme, the search shortcut, and the modules that the page's elements name. */

for (const element of document.querySelectorAll("[data-module]")) {
  // Leaving the page cuts the request short, and every page can be read without its modules.
  import(`./${element.dataset.module}.js`).then((module) => module.mount(element), console.warn);
}

// A reader who never searches downloads none of the search code. Without it, the form still submits.
for (const form of document.querySelectorAll("form.pp-search")) {
  const attach = () => import("./search/box.js").then((box) => box.attach(form), () => {});
  if (form.contains(document.activeElement)) attach();
  else form.addEventListener("focusin", attach, { once: true });
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest?.("textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey || typing) return;
  const box = [...document.querySelectorAll("input[name=q]")].find((input) => input.offsetParent);
  if (!box) return;
  event.preventDefault();
  box.focus();
  box.select();
});

document.querySelector(".pp-scheme")?.addEventListener("click", () => {
  const scheme = document.body.dataset.mdColorScheme === "slate" ? "default" : "slate";
  document.body.dataset.mdColorScheme = scheme;
  try {
    localStorage.setItem("paperportal.scheme", scheme);
  } catch {
    // Without storage the choice lasts for this page.
  }
});

// The reading list is far down the menu, so a phone gets it as a bookmark beside the site's name.
const readingList = document.querySelector('.pp-masthead .pp-nav a[href$="saved/"]');
if (readingList) {
  const shortcut = Object.assign(readingList.cloneNode(), { className: "pp-shortcut", ariaLabel: readingList.textContent });
  readingList.classList.add("pp-has-shortcut");
  document.querySelector(".pp-scheme")?.before(shortcut);
}

// On a phone the menu scrolls sideways, and the current entry may start out of sight.
for (const current of document.querySelectorAll(".pp-nav [aria-current]")) {
  const menu = current.parentElement;
  menu.scrollLeft = current.offsetLeft - menu.offsetLeft - (menu.clientWidth - current.clientWidth) / 2;
}
