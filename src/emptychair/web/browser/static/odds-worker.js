// Plays the games behind the odds.
import { answerCalls } from "./calls.js";
import { startPython } from "./python.js";

async function start() {
  const python = await startPython();
  const { play } = python.pyimport("emptychair.web.browser.forecaster");
  return (/** @type {Uint8Array} */ batch) => play(python.toPy(batch)).toJs();
}

answerCalls(start());
