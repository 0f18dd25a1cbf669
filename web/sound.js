// Plays the game's sound, as short buffers laid end to end. That needs only the
// oldest part of Web Audio: a worklet, for one, is not to be had over plain HTTP.
// If anything here throws, the game plays on in silence.
"use strict";

addEventListener("headstart-sound", ({ detail: { sampleRate, fill } }) => {
  const chunk = 512; // frames in a buffer
  const lead = 0.06; // seconds kept queued: short, since an order's sound is part of its answer
  const samples = new Float32Array(2 * chunk);
  let audio, timer;
  let next = 0; // the frame at which the next buffer starts

  function queue() {
    fill(new Uint8Array(samples.buffer));
    const buffer = audio.createBuffer(2, chunk, sampleRate);
    for (const channel of [0, 1]) {
      const out = buffer.getChannelData(channel);
      for (let i = 0; i < chunk; i++) out[i] = samples[2 * i + channel];
    }
    const source = audio.createBufferSource();
    source.buffer = buffer;
    source.connect(audio.destination);
    source.start(next / sampleRate);
    next += chunk;
  }

  function topUp() {
    if (audio.state !== "running") return;
    const now = Math.ceil(audio.currentTime * sampleRate);
    if (next < now) next = now + chunk; // it has run dry, as it does on a long frame
    while (next < now + lead * sampleRate) queue();
  }

  // A browser lets sound start, or start again, only on a click, a tap or a key.
  async function wake() {
    audio ??= new AudioContext({ sampleRate, latencyHint: "interactive" });
    timer ??= setInterval(orSilence(topUp), (1000 * chunk) / sampleRate);
    if (audio.state !== "running") await audio.resume();
  }

  const listening = new AbortController();
  const orSilence = (step) => async () => {
    try {
      await step();
    } catch (error) {
      listening.abort();
      clearInterval(timer);
      console.warn("Headstart plays on without sound:", String(error));
    }
  };
  for (const gesture of ["pointerup", "touchend", "keyup"]) addEventListener(gesture, orSilence(wake), { capture: true, signal: listening.signal });
});
