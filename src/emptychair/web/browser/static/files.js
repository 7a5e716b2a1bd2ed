// Hands an export or a backup to the player: through the share sheet if it takes the file, or as a download.
import { $, on, say } from "./dom.js";
import { noteBackup } from "./notices.js";
import { parse } from "./patch.js";
import { ask } from "./transport.js";

const KEPT_MS = 60_000;

/**
 * False if the player thought better of it.
 * @param {File} file
 */
async function handOver(file) {
  if (navigator.canShare?.({ files: [file] })) {
    // Chrome refuses most kinds of file only now, and Safari refuses if the tap was too long ago.
    const refusal = await navigator.share({ files: [file] }).catch((error) => error.name);
    if (!refusal || refusal === "AbortError") return !refusal;
  }
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return true;
}

on("click", "a[download][href^='/']", async (link, event) => {
  event.preventDefault();
  const { file, text } = await ask(link.getAttribute("href") ?? "");
  if (!file) return say($("#error", parse(text))?.textContent ?? text);
  const isTaken = await handOver(new File([file.bytes], file.name, { type: file.type }));
  if (isTaken && link.matches("[data-backup]")) noteBackup();
});
