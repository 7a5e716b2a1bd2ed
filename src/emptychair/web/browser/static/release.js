// Downloads releases for use offline, and chooses which one starts. A release's files have addresses of
// their own, so old and new never mix: changing release is changing one entry, the page at the site's root.
import { RELEASE } from "./runtime.js";

const ROOT = new URL("../", import.meta.url);
const NAME = `emptychair ${ROOT.pathname}`;
const NEXT = new URL("next", ROOT);
const LICENCES = new URL("licences.txt", ROOT);
/** @type {Record<string, string>} */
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

/**
 * @typedef {{path: string, isPacked: boolean, size: number, sha256: string, keptSha256: string}} ListedFile
 * `size` and `sha256` are of the file as it is sent. The large ones come packed, so that the download is small
 * whatever the host does, and `keptSha256` is of the file once unpacked.
 */
/** @typedef {{name: string, files: ListedFile[]}} Release */

/** @type {Promise<never>} */
const never = new Promise(() => {});
const opened = () => caches.open(NAME);
/** @param {string} release */
const pageOf = (release) => new URL(`${release}/index.html`, ROOT);
/** @type {<Result>(work: () => Promise<Result>) => Promise<Result>} */
const oneTabAtATime = (work) => navigator.locks.request(`${NAME} download`, work);

/**
 * @param {string} path
 * @param {RequestCache} cache
 */
async function fetched(path, cache = "no-store") {
  const response = await fetch(new URL(path, ROOT), { cache });
  if (!response.ok) throw new Error(`${path} is missing from the site`);
  return response;
}

/** @returns {Promise<Release>} */
const published = async () => (await fetched("release.json")).json();

/** @param {ArrayBuffer} bytes */
const digestOf = async (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));

/**
 * @param {ListedFile} file
 * @param {(size: number) => void} count
 * @param {RequestCache} cache
 */
async function unpacked({ path, sha256, isPacked }, count, cache = "no-store") {
  const reader = (await fetched(isPacked ? `${path}.packed` : path, cache)).body?.getReader();
  const chunks = [];
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    chunks.push(read.value);
    count(read.value.length);
  }
  const bytes = await new Blob(chunks).arrayBuffer();
  if ((await digestOf(bytes)) !== sha256) throw new Error(`${path} arrived damaged`);
  if (!isPacked) return bytes;
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * Fetches only what is lacking. The page comes last, so a release that has its page was once whole.
 * @param {Release} release
 * @param {{isWatched: boolean}} options Whether to send the event `downloaded`, which tells how far it is.
 */
async function download({ name, files }, { isWatched }) {
  const cache = await opened();
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  /** @param {number} size */
  function count(size) {
    done += size;
    if (isWatched) dispatchEvent(new CustomEvent("downloaded", { detail: { done, total } }));
  }
  /** @param {ListedFile} file */
  async function keep(file) {
    const url = new URL(file.path, ROOT);
    if (await cache.match(url)) return count(file.size);
    const headers = {
      "Content-Type": TYPES[file.path.split(".").at(-1) ?? ""] ?? "application/octet-stream",
    };
    // The page has just loaded its own scripts and fonts, so the browser's copy of one serves if it is sound.
    const copy = file.isPacked ? null : await unpacked(file, count, "force-cache").catch(() => null);
    await cache.put(url, new Response(copy ?? (await unpacked(file, count)), { headers }));
  }
  const page = `${name}/index.html`;
  await Promise.all(files.filter(({ path }) => path !== page).map(keep));
  await Promise.all(files.filter(({ path }) => path === page).map(keep));
}

/** @param {string} release */
async function choose(release) {
  const cache = await opened();
  const licences = await cache.match(new URL(`${release}/licences.txt`, ROOT));
  const page = await cache.match(pageOf(release));
  if (!page) throw new Error("one of its files is missing");
  if (licences) await cache.put(LICENCES, licences);
  await cache.put(ROOT, page);
}

async function install() {
  const { serviceWorker, locks } = navigator;
  locks.request(`${NAME} running ${RELEASE}`, { mode: "shared" }, () => never);
  const cache = await opened();
  if (serviceWorker.controller && (await cache.match(ROOT)) && (await cache.match(pageOf(RELEASE)))) return;
  await serviceWorker.register(new URL("service-worker.js", ROOT));
  const release = await published();
  await oneTabAtATime(() => download(release, { isWatched: true }).then(() => choose(release.name)));
  const { active } = await serviceWorker.ready;
  if (!serviceWorker.controller) {
    await new Promise((resolve) => {
      serviceWorker.addEventListener("controllerchange", resolve);
      active?.postMessage("claim");
    });
  }
  if (release.name !== RELEASE) await restart();
}

function restart() {
  location.reload();
  return never;
}

/** Resolves once this release can run offline. */
export const installed = document.documentElement.dataset.unfit ? never : install();

/**
 * Drops the files of other releases, unless a tab still runs one.
 * @param {Release} release
 */
async function tidy({ files }) {
  const { held = [] } = await navigator.locks.query();
  if (held.some(({ name = "" }) => name.startsWith(`${NAME} running`) && !name.endsWith(RELEASE))) return;
  await choose(RELEASE);
  const cache = await opened();
  const kept = [ROOT.href, LICENCES.href, ...files.map(({ path }) => new URL(path, ROOT).href)];
  for (const entry of await cache.keys()) if (!kept.includes(entry.url)) await cache.delete(entry);
}

/** Also fetches any file of this release that the browser has dropped. Rejects if the site cannot be reached. */
export async function fetchUpdate() {
  await installed;
  await oneTabAtATime(async () => {
    const release = await published();
    await download(release, { isWatched: false });
    if (release.name === RELEASE) return tidy(release);
    await (await opened()).put(NEXT, new Response(release.name));
  });
}

/** The name of another release, if one has been downloaded whole. */
export async function waitingUpdate() {
  const cache = await opened();
  const name = await (await cache.match(NEXT))?.text();
  return name && name !== RELEASE && (await cache.match(pageOf(name))) ? name : undefined;
}

/** @param {string} release */
export const takeUpdate = (release) => choose(release).then(restart);

/**
 * Makes the release that the site now publishes whole on this device, and chooses it. Each file that is kept
 * already is checked, so only what is lost or damaged is fetched. Rejects if the site cannot be reached.
 */
export function fetchAgain() {
  return oneTabAtATime(async () => {
    const [cache, release] = await Promise.all([opened(), published()]);
    for (const { path, keptSha256 } of release.files) {
      const url = new URL(path, ROOT);
      const digest = await cache
        .match(url)
        .then((kept) => kept?.arrayBuffer().then(digestOf))
        .catch(() => "unreadable");
      if (digest !== keptSha256) await cache.delete(url);
    }
    await download(release, { isWatched: true });
    await cache.delete(NEXT);
    await choose(release.name);
  });
}
