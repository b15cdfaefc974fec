/** Added to each page by `paperportal serve`: reloads after an edit, and shows the error of a broken one. */

/** @type {{version: string, error: string}} what the server knew when it sent this page */
const state = JSON.parse(decodeURIComponent(new URL(import.meta.url).hash.slice(1)));

if (state.error) {
  const banner = document.createElement("pre");
  banner.setAttribute("role", "alert");
  banner.style.cssText =
    "position:sticky;top:0;z-index:9;margin:0;padding:1rem;max-height:40vh;overflow:auto;" +
    "white-space:pre-wrap;font:14px/1.5 monospace;color:#fff;background:#8c1524";
  banner.textContent = state.error;
  document.body.prepend(banner);
}

// A hidden tab gives up its request, since a browser allows only six to one server.
let request;
document.addEventListener("visibilitychange", () => request?.abort());

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, 700));
  if (document.hidden) continue;
  request = new AbortController();
  try {
    const reply = await fetch(new URL(`state?version=${state.version}`, import.meta.url), { signal: request.signal });
    if ((await reply.json()).version !== state.version) break;
  } catch {
    // The server is stopped or starting: ask again.
  }
}
location.reload();
