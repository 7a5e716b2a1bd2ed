// Plays finished turns on the board, scene by scene, with a caption in place of the dock.
import { movePieces, showScene } from "./board.js";
import { $, $$, on, one, say } from "./dom.js";
import { ask, shownAddress } from "./transport.js";

/**
 * @typedef {NonNullable<import("./board.js").Scene["holds"]>} Holds
 * @typedef {object} Step One scene, from screens/replay.py.
 * @property {string} caption
 * @property {string} scores
 * @property {string} colour
 * @property {string} why
 * @property {string[]} lit
 * @property {import("./board.js").Scene["arrows"]} arrows
 * @property {Record<string, string>} notes
 * @property {Parameters<typeof movePieces>[0]} moves
 * @property {Holds} holds The spaces that it changes.
 * @typedef {{holds: Holds, scenes: Step[]}} Turn
 */

const GLANCE_MS = 700;
const LETTER_MS = 22;
const LONGEST_MS = 4200;
const SETTLE_MS = 450;
const LAYOUT = ["replaying", "with-map", "map-first"];

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Replay | null} */
let replay = null;
/** What the last game screen showed, so that the next can tell which turns are new. */
let seen = { game: "", turn: 0, held: "" };

class Replay {
  /** @param {string} game @param {string[]} ids */
  constructor(game, ids) {
    this.game = game;
    this.ids = ids;
    /** @type {Map<number, Promise<Turn>>} */
    this.fetched = new Map();
    this.turn = 0;
    this.step = 0;
    /** Counts the scenes begun, so that one that has been overtaken stops. */
    this.begun = 0;
    this.timer = 0;
    this.isPaused = stillness.matches;
    this.opener = document.activeElement;

    const app = one("#app");
    this.added = LAYOUT.filter((name) => !app.classList.contains(name));
    app.classList.add(...this.added);
    delete app.dataset.open;
    one("main").append(one("template#replay-sheet").content.cloneNode(true));
    this.scores = Object.assign(document.createElement("div"), { className: "replay-scores" });
    one(".strip").append(this.scores);
    one("#replay-pause").hidden = stillness.matches;
    one("#replay-next").focus({ preventScroll: true });
  }

  /** @param {number} index */
  load(index) {
    const turn =
      this.fetched.get(index) ??
      ask(`${this.game}/turns/${this.ids[index]}/replay`).then(({ text }) => JSON.parse(text));
    this.fetched.set(index, turn);
    return /** @type {Promise<Turn>} */ (turn);
  }

  /** A `step` of -1 is the turn's last. @param {number} index @param {number} step */
  async show(index, step) {
    const mine = ++this.begun;
    clearTimeout(this.timer);
    const turn = await this.load(index).catch(() => null);
    if (mine !== this.begun) return;
    if (!turn) {
      say("The replay could not be loaded. Your game is as it was.");
      return this.close();
    }
    [this.turn, this.step] = [index, step < 0 ? turn.scenes.length - 1 : step];
    const scene = turn.scenes[this.step];
    const before = Object.assign(
      {},
      turn.holds,
      ...turn.scenes.slice(0, this.step).map(({ holds }) => holds),
    );
    const { lit, arrows, colour, notes } = scene;
    const view = { lit, arrows, colour, fades: lit.length > 0 };
    this.caption(scene, index === this.ids.length - 1 && this.step === turn.scenes.length - 1);
    showScene({ ...view, holds: before });
    await movePieces(scene.moves);
    if (mine !== this.begun) return;
    showScene({ ...view, notes, holds: { ...before, ...scene.holds } });
    this.scores.innerHTML = scene.scores;
    this.wait();
    // A failure shows when that turn is reached.
    if (index + 1 < this.ids.length) this.load(index + 1).catch(() => null);
  }

  /** @param {Step} scene @param {boolean} isLast */
  caption(scene, isLast) {
    one("#replay").className = scene.colour;
    one("#replay .scene").innerHTML = scene.caption;
    one("button#replay-back").disabled = this.turn + this.step === 0;
    one("#replay-next span").textContent = isLast ? "Done" : "Next";
    one("#replay-why").hidden = !scene.why;
    one("#replay-why").setAttribute("href", scene.why);
  }

  /** Goes on once there has been time to read the caption. */
  wait() {
    clearTimeout(this.timer);
    const letters = one("#replay .scene").textContent.length;
    const time = Math.min(LONGEST_MS, GLANCE_MS + LETTER_MS * letters);
    if (!this.isPaused) this.timer = setTimeout(() => this.next(), time);
  }

  async next() {
    const turn = await this.load(this.turn).catch(() => null);
    if (replay !== this) return;
    if (turn && this.step + 1 < turn.scenes.length) this.show(this.turn, this.step + 1);
    else if (this.turn + 1 < this.ids.length) this.show(this.turn + 1, 0);
    else this.close();
  }

  back() {
    this.pause(true);
    if (this.step > 0) this.show(this.turn, this.step - 1);
    else if (this.turn > 0) this.show(this.turn - 1, -1);
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    this.isPaused = isPaused || stillness.matches;
    one("#replay-pause").ariaPressed = `${this.isPaused}`;
    this.wait();
  }

  /** Lets nothing more happen, as when another screen has taken its place. */
  stop() {
    this.begun++;
    clearTimeout(this.timer);
    for (const stack of $$("body > .lifted")) stack.remove();
    replay = null;
  }

  close() {
    this.stop();
    one("#replay").remove();
    this.scores.remove();
    one("#app").classList.remove(...this.added);
    // A tap that was meant for the sheet must not land on a move in the dock that takes its place.
    one("#dock").animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
    showScene(null);
    showLatest();
    if (this.opener instanceof HTMLElement) this.opener.focus({ preventScroll: true });
  }
}

/** @param {string[]} ids */
function play(ids) {
  replay?.close();
  replay = new Replay(one("#app").dataset.game ?? "", ids);
  replay.show(0, 0);
}

/** The log reads in order, so its latest turn is at the foot. A result or a warning above it comes first. */
function showLatest() {
  const [panel, latest] = [$("#panel"), $("#log ~ .headline") ?? $("#log .told-in-full")];
  if (!panel || !latest?.offsetHeight || $(".result, .notice", panel)) return;
  const [frame, card] = [panel.getBoundingClientRect(), latest.getBoundingClientRect()];
  panel.scrollTop += Math.min(card.top - frame.top - 8, card.bottom - frame.bottom + 8);
}

/** The turns of others that came since the last screen play by themselves, unless motion is unwelcome. */
function notice() {
  const { game = "", turn = "0" } = one("#app").dataset;
  const last = seen;
  seen = {
    game: shownAddress().split("?")[0] === game ? game : "",
    turn: Number(turn),
    held: $("script#map-held")?.text ?? "",
  };
  showLatest();
  const fresh = ($("#log")?.dataset.plays ?? "").split(" ").filter((id) => Number(id) > last.turn);
  if (!game || last.game !== game || !last.held || !fresh.length || stillness.matches) return;
  play(fresh);
  // Until the first scene has come, the board stays as it was, and gives nothing away.
  showScene({ holds: JSON.parse(last.held) });
}

document.addEventListener("shown", () => {
  replay?.stop();
  // The board reads the new screen just after this event.
  queueMicrotask(notice);
});
on("click", "[data-replay]", (button) => play((button.dataset.replay ?? "").split(" ")));
on("click", "#replay-next", () => replay?.next());
on("click", "#replay-back", () => replay?.back());
on("click", "#replay-pause", () => replay?.pause(!replay.isPaused));
on("click", "#replay-skip", () => replay?.close());
on("keydown", "#replay", (_, { key }) => {
  if (key === "Escape") replay?.close();
  if (key === "ArrowRight") replay?.next();
  if (key === "ArrowLeft") replay?.back();
});
if ($("#app")) notice();
