// Copies text for the game. See render/internal/screen/clipboard_js.go.
"use strict";

globalThis.headstartCopy = (() => {
  let refused, copied;

  // bySelecting is the old way, and the only one over plain HTTP.
  function bySelecting(value) {
    const focused = document.activeElement;
    const area = Object.assign(document.createElement("textarea"), { value, readOnly: true, className: "unseen" });
    document.body.append(area);
    area.focus({ preventScroll: true });
    area.setSelectionRange(0, value.length);
    const done = document.execCommand("copy");
    area.remove();
    focused?.focus({ preventScroll: true });
    return done;
  }

  // Safari copies only from within a touch or a click, which is over by the game's next frame. So a second press succeeds.
  for (const gesture of ["touchend", "mouseup"]) {
    addEventListener(gesture, () => {
      copied = refused !== undefined && bySelecting(refused) ? refused : undefined;
      refused = undefined;
    });
  }

  return async (text) => {
    const done = text === copied || await navigator.clipboard?.writeText(text).then(() => true, () => false) || bySelecting(text);
    if (!done) refused = text;
    return done;
  };
})();
