// Runs game.wasm. Until the game starts, and after it ends, a notice says what is happening.
"use strict";

addEventListener("hashchange", () => location.reload()); // another invite link, in the same tab

const notice = document.createElement("p");
notice.role = "status";
notice.style = "position: fixed; inset: 0; margin: 0; padding: 2em; display: grid; place-content: center; overflow: auto;" +
  "white-space: pre-wrap; font: 18px system-ui, sans-serif; color: #ddd; background: black";

function show(text) {
  notice.textContent = text;
  document.body.append(notice);
}

// A Go program says why it failed on its standard error, which would reach only the console.
let lastWords = "";
const writeSync = fs.writeSync;
fs.writeSync = function (fd, bytes) {
  if (fd === 2) lastWords = (lastWords + new TextDecoder().decode(bytes)).slice(-2000);
  return writeSync.call(this, fd, bytes);
};

async function main() {
  show("Loading the game");
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch("game.wasm"), go.importObject);
  notice.remove();
  await go.run(instance);
  go._resume = () => {}; // or each listener that the game has left would throw
  for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer); // which would call that until it was answered
  document.querySelector("canvas")?.remove(); // it would go on taking keys
  show(`The game has ended. Load the page again to play.\n\n${lastWords}`);
}

main().catch((error) => show(`The game did not load: ${error.message}`));
