/**
 * Writes a large site's header, menus and footer around a page's article, so that they are stored and fetched once.
 * The build puts their HTML in place of the two words. Marks in it set off the names of what differs by page.
 */
{
  const [before, after] = ["BEFORE", "AFTER"];
  const root = new URL("../../", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const title = document.querySelector("meta[property='og:title']")?.getAttribute("content") ?? document.title.replace(/ [·-] [^·]*$/, "");
  /** @type {Record<string, string>} */
  const values = { root: root.href, title, address: location.pathname.slice(root.pathname.length) };
  /** @param {string} name */
  const escaped = (name) => (values[name] ?? "").replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  /** @param {string} html */
  const write = (html) => document.write(html.replace(/\ue000(\w+)\ue000/g, (_, name) => escaped(name)));

  write(before);
  Object.assign(self, { closeFrame: () => write(after) });
}
