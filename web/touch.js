// Queues each touch on the canvas, with its own time, until the game's next frame takes it.
// See render/internal/input/devices_js.go.
"use strict";

globalThis.headstartTouch = (() => {
  const phases = { pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 3 }; // input.Phase
  const corners = new Map(); // for each finger, where the canvas was when it landed
  const queue = [];
  const touch = { finger: matchMedia("(pointer: coarse)").matches, take: () => queue.splice(0) };

  function note(event) {
    const { type, pointerId: finger, target } = event;
    if (event.pointerType === "mouse") {
      // A browser also reports a mouse that is lying still, when the page changes under it.
      if (type === "pointerdown" || event.movementX || event.movementY) touch.finger = false;
      return;
    }
    if (type === "pointerdown" && target instanceof HTMLCanvasElement) {
      touch.finger = true;
      if (event.isPrimary) { // no other finger is down, whatever the browser failed to report
        for (const lost of corners.keys()) queue.push({ finger: lost, phase: phases.pointercancel, x: 0, y: 0, time: event.timeStamp });
        corners.clear();
      }
      corners.set(finger, target.getBoundingClientRect());
    }
    const corner = corners.get(finger);
    if (!corner) return;
    queue.push({ finger, phase: phases[type], x: event.clientX - corner.x, y: event.clientY - corner.y, time: event.timeStamp });
    if (phases[type] >= phases.pointerup) corners.delete(finger);
  }

  for (const type of Object.keys(phases)) addEventListener(type, note, { capture: true });
  addEventListener("gesturestart", (event) => event.preventDefault()); // Safari's own pinch

  // The engine draws as many pixels as this asks for. Three to one is over twice the work of two, and looks much the same.
  if (touch.finger && devicePixelRatio > 2) window.devicePixelRatio = 2;
  return touch;
})();
