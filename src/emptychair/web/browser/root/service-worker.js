// Serves what release.js has downloaded. It knows no release, so a new one never arrives with a new copy of this.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = new URL(worker.registration.scope);
const cacheName = `emptychair ${root.pathname}`;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("message", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => event.respondWith(answer(event)));

/** @param {FetchEvent} event */
async function answer(event) {
  const path = new URL(event.request.url).pathname.replace(`${root.pathname}index.html`, root.pathname);
  const kept = await caches.match(root.origin + path, { cacheName }).catch(() => undefined);
  if (kept) return kept;
  // The browser's own cache might still hold the page of a withdrawn release.
  if (path === root.pathname) return fetch(root, { cache: "no-cache" });
  const response = await fetch(event.request);
  if (!response.ok && event.request.destination === "script") event.waitUntil(leaveWithdrawnRelease(path));
  return response;
}

/**
 * A page that lacks one of its scripts cannot repair itself. If the site has since moved on to another release,
 * the kept page is dropped, so that the site's own page loads and installs that one.
 * @param {string} path
 */
async function leaveWithdrawnRelease(path) {
  const { name } = await (await fetch(new URL("release.json", root), { cache: "no-store" })).json();
  const isWithdrawn = path.startsWith(`${root.pathname}app-`) && !path.startsWith(`${root.pathname}${name}/`);
  if (!isWithdrawn || !(await (await caches.open(cacheName)).delete(root))) return;
  // An address that differs only after its "#" would not load anew.
  for (const page of await worker.clients.matchAll({ type: "window" })) await page.navigate(root);
}
