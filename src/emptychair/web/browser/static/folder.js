// Keeps a folder of Python's memory in the browser's storage. A save writes only the blocks that changed.
import { resultOf, stateIn, transact } from "./storage.js";

const BLOCK = 16384;

/** @typedef {import("./storage.js").State} State */
/** @typedef {{sizes: State["sizes"], put: [Uint8Array, [string, number]][], drop: IDBKeyRange[]}} Changes */
/** @typedef {{path: string, size: number, isFolder: boolean, node: unknown}} Entry */

/** @param {number} size */
const blocksIn = (size) => Math.ceil(size / BLOCK);

export class Folder {
  #fs;
  #root;
  /** @type {Map<string, unknown>} The file that each path named when last stored. Another may have replaced it. */
  #nodes = new Map();
  /** @type {Map<unknown, Set<number>>} The blocks of each file that have been written since. */
  #written = new Map();

  /** @type {State | undefined} The stored state that the files stand on. None while they may differ from it. */
  state;

  /**
   * @param {import("pyodide").PyodideAPI["FS"]} fs
   * @param {string} root
   */
  constructor(fs, root) {
    this.#fs = fs;
    this.#root = root;
    fs.mkdirTree(root);
    // Every write by Python or SQLite comes through here.
    const write = fs.write;
    fs.write = (stream, buffer, offset, length, position, ...rest) => {
      const count = write(stream, buffer, offset, length, position, ...rest);
      const end = position === undefined ? stream.position : position + count;
      const { node } = /** @type {typeof stream & {node: unknown}} */ (stream);
      const written = this.#written.get(node) ?? new Set();
      for (let index = Math.floor((end - count) / BLOCK); index < blocksIn(end); index++) written.add(index);
      this.#written.set(node, written);
      return count;
    };
  }

  /** False if another tab has saved since. */
  async isCurrent() {
    return this.state?.stamp === (await transact("readonly", ({ notes }) => stateIn(notes))).stamp;
  }

  async load() {
    this.state = undefined;
    const [state, keys, contents] = await transact("readonly", ({ blocks, notes }) =>
      Promise.all([stateIn(notes), resultOf(blocks.getAllKeys()), resultOf(blocks.getAll())]),
    );
    const files = new Map(Object.entries(state.sizes).map(([path, size]) => [path, new Uint8Array(size)]));
    for (const [at, [path, index]] of /** @type {[string, number][]} */ (keys).entries()) {
      files.get(path)?.set(contents[at], index * BLOCK);
    }
    for (const { path, isFolder } of this.#entries(this.#root)) this.#fs[isFolder ? "rmdir" : "unlink"](path);
    for (const [path, bytes] of files) {
      this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#fs.writeFile(path, bytes, { canOwn: true });
    }
    this.#settle(state);
  }

  /** What differs from storage, as blocks to put and blocks to drop, or nothing. */
  changes() {
    const stored = this.#stored().sizes;
    /** @type {Changes} */
    const { sizes, put, drop } = { sizes: {}, put: [], drop: [] };
    for (const { path, size, node } of this.#files()) {
      const [isNew, before] = [node !== this.#nodes.get(path), stored[path]];
      const written = this.#written.get(node);
      sizes[path] = size;
      for (let index = 0; index < blocksIn(size); index++) {
        const isResized = size !== before && index >= blocksIn(Math.min(size, before)) - 1;
        if (isNew || isResized || written?.has(index)) put.push([this.#block(path, index), [path, index]]);
      }
    }
    for (const [path, before] of Object.entries(stored)) {
      if ((sizes[path] ?? -1) < before)
        drop.push(IDBKeyRange.bound([path, blocksIn(sizes[path] ?? 0)], [path, Infinity]));
    }
    const hasChanged = put.length || drop.length || Object.keys(sizes).length !== this.#nodes.size;
    return hasChanged ? { sizes, put, drop } : undefined;
  }

  /**
   * Stores the changes for good, with the screen that shows them. False if another tab got there first.
   * @param {Changes} changes
   * @param {boolean} isMidTurn
   * @param {import("./storage.js").Screen} [screen]
   */
  async save({ sizes, put, drop }, isMidTurn, screen) {
    const before = this.#stored();
    const state = { stamp: crypto.randomUUID(), sizes, changes: before.changes + 1, isMidTurn };
    this.state = undefined;
    /** @param {import("./storage.js").Stores} stores */
    const store = async ({ blocks, notes }) => {
      const { stamp } = await stateIn(notes);
      // A first try may have been stored just before its connection was lost.
      if (stamp !== before.stamp) return stamp === state.stamp;
      for (const range of drop) blocks.delete(range);
      for (const [bytes, key] of put) blocks.put(bytes, key);
      notes.put(state, "state");
      if (screen) notes.put({ ...screen, stamp: state.stamp }, "screen");
      return true;
    };
    const isSaved = await transact("readwrite", store, "strict");
    if (isSaved) this.#settle(state);
    return isSaved;
  }

  #stored() {
    if (!this.state) throw new Error("the saved games are not loaded");
    return this.state;
  }

  /** @param {State} state */
  #settle(state) {
    this.state = state;
    this.#nodes = new Map(this.#files().map(({ path, node }) => [path, node]));
    this.#written.clear();
  }

  /**
   * @param {string} path
   * @param {number} index
   */
  #block(path, index) {
    const [stream, bytes] = [this.#fs.open(path, "r"), new Uint8Array(BLOCK)];
    const count = this.#fs.read(stream, bytes, 0, BLOCK, index * BLOCK);
    this.#fs.close(stream);
    return bytes.slice(0, count);
  }

  #files() {
    return [...this.#entries(this.#root)].filter(({ isFolder }) => !isFolder);
  }

  /**
   * A folder comes after what it holds.
   * @param {string} folder
   * @returns {Generator<Entry>}
   */
  *#entries(folder) {
    for (const name of this.#fs.readdir(folder).filter((name) => name !== "." && name !== "..")) {
      const path = `${folder}/${name}`;
      const { mode, size } = this.#fs.stat(path);
      if (this.#fs.isDir(mode)) yield* this.#entries(path);
      yield { path, size, isFolder: this.#fs.isDir(mode), node: this.#fs.lookupPath(path, {}).node };
    }
  }
}
