/** The 404 page: offers the words of the mistyped address as a search. */

/** @param {HTMLFormElement} form */
export function mount(form) {
  const slug = location.pathname.match(/\/(?:papers|authors)\/([\w-]+)/)?.[1];
  if (slug) form.elements.q.value ||= slug.replace(/[-_]+/g, " ");
}
