// Loads the game, and explains whatever keeps it from being played.
// Text from the host or the address is only ever set as text.
"use strict";

const cover = document.getElementById("cover");
const bar = cover.querySelector("progress");
const step = document.getElementById("step");
const amount = document.getElementById("amount");
const query = new URLSearchParams(location.search);

// show puts up one section of index.html.
function show(id, cause = "") {
  for (const section of cover.querySelectorAll("section")) section.hidden = section.id !== id;
  for (const line of cover.querySelectorAll(".cause")) line.textContent = cause && say("page.sentence", cause.replace(/[.。]$/, ""));
  cover.hidden = false;
}

function setLinks() {
  const alone = new URLSearchParams(query);
  for (const key of [...alone.keys()]) {
    if (/^(lesson|scenario)$/i.test(key.trim())) alone.delete(key); // it may be the host's
  }
  alone.set("join", "off");
  const targets = { again: location.search, bare: "", alone: `?${alone}` };
  for (const [kind, search] of Object.entries(targets)) {
    for (const link of cover.querySelectorAll(`a.${kind}`)) link.href = Object.assign(new URL(location), { search, hash: "" });
  }
}

// lack returns the section that says what this browser is without, if anything.
function lack() {
  if (typeof WebAssembly !== "object") return "no-webassembly";
  const probe = document.createElement("canvas").getContext("webgl2");
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return probe ? null : "no-webgl";
}

// download returns the game as a response that moves the bar as it is read.
async function download() {
  const response = await fetch("game.wasm");
  if (response.status >= 500) throw new Error(say("page.not_ready", location.host, response.status));
  if (!response.ok) throw new Error(say("page.no_game", response.status));
  // A body is read uncompressed, so the length of a compressed one is no measure of it.
  const { headers } = response;
  const total = Number(headers.get(headers.has("Content-Encoding") ? "X-Uncompressed-Length" : "Content-Length"));
  let done = 0;
  const meter = new TransformStream({
    transform(chunk, out) {
      done += chunk.length;
      if (total > 0) bar.value = done / total;
      amount.textContent = total > 0 ? `${Math.floor(100 * bar.value)}%` : `${(done / 1e6).toFixed(1)} MB`;
      out.enqueue(chunk);
    },
    flush() {
      bar.value = 1;
      step.textContent = say("page.starting");
    },
  });
  return new Response(response.body.pipeThrough(meter), { headers: { "Content-Type": "application/wasm" } });
}

// follow shows the stages that internal/launch/browser tells of.
function follow({ detail: { stage, cause } }) {
  if (stage === "joining") {
    step.textContent = say("page.joining");
  } else if (stage === "playing") {
    // The game asks for its first frame after this one's turn, so wait for two.
    requestAnimationFrame(() => requestAnimationFrame(() => { cover.hidden = !document.getElementById("loading").hidden; }));
  } else {
    end(stage, cause);
  }
}

// end shows why the game is over. Its canvas would go on taking keys, and in full screen would hide the page.
function end(id, cause) {
  document.querySelector("canvas")?.remove();
  show(id, cause);
}

// The game takes every key that the browser lets it. These few are left to the browser, so that nobody is trapped.
function spareBrowserKeys(event) {
  const chord = (event.ctrlKey || event.metaKey) && ["KeyL", "KeyR"].includes(event.code);
  if (chord || ["F11", "F12"].includes(event.code)) event.stopPropagation();
}

// The engine asks for a canvas with four samples to each pixel, depth, a stencil and a
// see-through background. The game has a use for none, and each costs time in every frame.
function keepCanvasPlain() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false, depth: false, stencil: false, alpha: false });
  };
}

async function main() {
  setLinks();
  const lacking = lack();
  if (lacking) return show(lacking);
  show("loading");

  let go, instance;
  try {
    go = new Go();
    ({ instance } = await WebAssembly.instantiateStreaming(download(), go.importObject));
  } catch (error) {
    // A connection that fails is a TypeError, whose own words say nothing: "Failed to fetch".
    const cut = error instanceof TypeError;
    return show("unloaded", cut ? say("page.not_answering", location.host) : error.message);
  }

  keepCanvasPlain();
  addEventListener("headstart", follow);
  addEventListener("hashchange", () => location.reload()); // another invite link, in the same tab
  addEventListener("keydown", spareBrowserKeys, { capture: true });
  const pulse = new Worker("pulse.js");
  pulse.onmessage = () => document.hidden && dispatchEvent(new Event("headstart-pulse"));

  // The program ends only by a panic.
  await go.run(instance).catch(console.error);
  pulse.terminate();
  end("ended", say("page.crashed"));
}

main();
