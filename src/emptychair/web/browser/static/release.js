// Downloads releases for use offline, and chooses which one starts. A release's files have addresses of
// their own, so old and new never mix: changing release is changing one entry, the page at the site's root.
import { RELEASE } from "./runtime.js";

const ROOT = new URL("../", import.meta.url);
const NAME = `emptychair ${ROOT.pathname}`;
const NEXT = new URL("next", ROOT);
const LICENCES = new URL("licences.txt", ROOT);
const TYPES = {
  css: "text/css",
  html: "text/html",
  js: "text/javascript",
  mjs: "text/javascript",
  svg: "image/svg+xml",
  txt: "text/plain",
  wasm: "application/wasm",
  woff2: "font/woff2",
};

const never = new Promise(() => {});
const opened = () => caches.open(NAME);
const pageOf = (release) => new URL(`${release}/index.html`, ROOT);
const oneTabAtATime = (work) => navigator.locks.request(`${NAME} download`, work);

async function fetched(path) {
  const response = await fetch(new URL(path, ROOT), { cache: "no-store" });
  if (!response.ok) throw new Error(`${path} is missing from the site`);
  return response;
}

/** `{name, files}`. The large files come packed, so the download is small whatever the host does. */
const published = async () => (await fetched("release.json")).json();

async function unpacked({ path, sha256, isPacked }, count) {
  const reader = (await fetched(isPacked ? `${path}.packed` : path)).body.getReader();
  const chunks = [];
  for (let read; !(read = await reader.read()).done; count(read.value.length)) chunks.push(read.value);
  const bytes = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (btoa(String.fromCharCode(...digest)) !== sha256) throw new Error(`${path} arrived damaged`);
  return isPacked ? new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer() : bytes;
}

/** Fetches only what is lacking. The page comes last, so a release that has its page is whole. */
async function download({ name, files }, report = () => {}) {
  const cache = await opened();
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  const count = (size) => report((done += size), total);
  async function keep(file) {
    const url = new URL(file.path, ROOT);
    if (await cache.match(url)) return count(file.size);
    const headers = { "Content-Type": TYPES[file.path.split(".").at(-1)] ?? "application/octet-stream" };
    await cache.put(url, new Response(await unpacked(file, count), { headers }));
  }
  const page = files.find(({ path }) => path === `${name}/index.html`);
  await Promise.all(files.filter((file) => file !== page).map(keep));
  await keep(page);
}

async function choose(release) {
  const cache = await opened();
  await cache.put(LICENCES, await cache.match(new URL(`${release}/licences.txt`, ROOT)));
  await cache.put(ROOT, await cache.match(pageOf(release)));
}

async function install() {
  const { serviceWorker, locks } = navigator;
  locks.request(`${NAME} running ${RELEASE}`, { mode: "shared" }, () => never);
  const cache = await opened();
  if (serviceWorker.controller && (await cache.match(ROOT)) && (await cache.match(pageOf(RELEASE)))) return;
  await serviceWorker.register(new URL("service-worker.js", ROOT));
  const release = await published();
  const report = (done, total) => dispatchEvent(new CustomEvent("downloaded", { detail: { done, total } }));
  await oneTabAtATime(() => download(release, report).then(() => choose(release.name)));
  const { active } = await serviceWorker.ready;
  if (!serviceWorker.controller) {
    await new Promise((resolve) => {
      serviceWorker.addEventListener("controllerchange", resolve);
      active.postMessage("claim");
    });
  }
  if (release.name !== RELEASE) await restart();
}

const restart = () => (location.reload(), never);

/** Resolves once this release can run offline. Until then, the event `downloaded` tells how far it is. */
export const installed = document.documentElement.dataset.unfit ? never : install();

/** Drops the files of other releases, unless a tab still runs one. */
async function tidy({ files }) {
  const { held } = await navigator.locks.query();
  if (held.some(({ name }) => name.startsWith(`${NAME} running`) && !name.endsWith(RELEASE))) return;
  await choose(RELEASE);
  const [cache, kept] = [await opened(), [ROOT.href, LICENCES.href, ...files.map(({ path }) => new URL(path, ROOT).href)]];
  for (const entry of await cache.keys()) if (!kept.includes(entry.url)) await cache.delete(entry);
}

/** Rejects if the site cannot be reached. */
export async function fetchUpdate() {
  await installed;
  await oneTabAtATime(async () => {
    const release = await published();
    if (release.name === RELEASE) return tidy(release);
    await download(release);
    await (await opened()).put(NEXT, new Response(release.name));
  });
}

/** The name of another release, if one has been downloaded whole. */
export async function waitingUpdate() {
  const name = await (await (await opened()).match(NEXT))?.text();
  return name === RELEASE ? undefined : name;
}

export const takeUpdate = (release) => choose(release).then(restart);
