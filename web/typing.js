// Lays an unseen input element over the game's text field, so that a phone's keyboard, an input method
// and the clipboard all work as on any page. The game owns the text and draws it. It takes the
// element's edits once a frame, and shows it the outcome. See render/internal/input/devices_js.go.
"use strict";

globalThis.headstartTyping = (() => {
  const input = Object.assign(document.createElement("input"), {
    id: "typing", autocomplete: "off", autocapitalize: "off", spellcheck: false, enterKeyHint: "go", tabIndex: -1,
  });
  input.setAttribute("autocorrect", "off");
  document.body.append(input);

  const canvas = () => document.querySelector("canvas");
  const active = () => document.activeElement === input;
  const whole = (line) => line.before + line.selected + line.after;
  const same = (a, b) => ["before", "selected", "after"].every((part) => a[part] === b[part]);

  let fields = [];
  let composing = "";
  let known = { before: "", selected: "", after: "" }; // the line, as of the last edit queued
  const edits = [];
  let mouseDown = false;
  let settling = false;
  let landing; // of the finger that may be tapping a field

  // line divides the element's text at the selection, and leaves out what is being composed.
  function line() {
    const { value, selectionStart: start, selectionEnd: end } = input;
    if (!composing) return { before: value.slice(0, start), selected: value.slice(start, end), after: value.slice(end) };
    const at = value.endsWith(composing, end) ? end - composing.length : value.lastIndexOf(composing, start);
    return at < 0 ? known : { before: value.slice(0, at), selected: "", after: value.slice(at + composing.length) };
  }

  // note queues whatever has changed, and the key that followed it.
  function note(key = "", shift = false) {
    const now = line();
    const changed = !same(now, known);
    if (changed || key) edits.push({ changed, was: whole(known), ...now, key, shift });
    known = now;
  }

  function take() {
    note();
    return { key: "", ...edits.shift(), composing };
  }

  // cover has the element stand for a field.
  function cover(field) {
    for (const [side, length] of Object.entries({ left: field.x, top: field.y, width: field.width, height: field.height })) input.style[side] = `${length}px`;
    const wanted = { type: field.secret ? "password" : "text", ariaLabel: field.label, maxLength: 4 * field.limit };
    for (const [name, value] of Object.entries(wanted)) if (input[name] !== value) input[name] = value;
    if (composing || same(line(), field)) return;
    input.value = whole(field);
    input.setSelectionRange(field.before.length, field.before.length + field.selected.length);
    known = line();
  }

  function show(shown) {
    fields = shown;
    const field = fields.find((f) => f.focused);
    if (!field) {
      if (active()) canvas()?.focus();
      edits.length = 0;
      input.value = composing = "";
      known = line();
      return;
    }
    note();
    if (edits.length > 0) return; // the game has yet to see these
    cover(field);
    // A finger asks for the keyboard by a tap. The engine would let go of a mouse button if its canvas lost the focus.
    if (!active() && !headstartTouch.finger && !mouseDown) input.focus({ preventScroll: true });
  }

  input.addEventListener("compositionupdate", ({ data }) => { composing = data; });
  for (const end of ["compositionend", "blur"]) input.addEventListener(end, () => { composing = ""; });
  input.addEventListener("keydown", (event) => {
    // Safari ends a composition before it reports the key that did so, which only its code gives away.
    if (event.isComposing || event.keyCode === 229) return;
    if (/^F([1-9]|10)$/.test(event.key)) event.preventDefault(); // F5 is the game's, and must not reload it
    if (!["Enter", "Escape", "Tab"].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) note(event.key, event.shiftKey);
    if (event.key === "Enter" && headstartTouch.finger) canvas()?.focus();
  });

  // A key that comes before the element has the focus is still the field's.
  addEventListener("keydown", (event) => {
    if (event.target !== canvas() || event.repeat || !fields.some((f) => f.focused)) return;
    if (event.key.length > 1 && !["Backspace", "Delete", "Insert", "Process"].includes(event.key)) return;
    event.stopPropagation();
    input.focus({ preventScroll: true });
  }, { capture: true });
  for (const type of ["mousedown", "mouseup", "mousemove"]) addEventListener(type, (event) => { mouseDown = event.buttons !== 0; }, { capture: true });

  // The keyboard stays up until the finger lifts, since the page moves as it closes. The engine would close it at once.
  addEventListener("touchstart", (event) => {
    const { touches, target, touches: [{ clientX, clientY }] } = event;
    const { x, y } = target.getBoundingClientRect();
    const field = fields.find((f) => f.x <= clientX - x && clientX - x < f.x + f.width && f.y <= clientY - y && clientY - y < f.y + f.height);
    landing = touches.length === 1 && field && { clientX, clientY, field };
    if (target !== canvas() || !active()) return;
    event.stopPropagation();
    if (composing) settle();
  }, { capture: true });

  // A phone raises its keyboard only from within a touch's own event, so this cannot wait for the game's frame.
  addEventListener("touchend", ({ target, changedTouches: [lift] }) => {
    const slop = 10; // as in render/internal/input/hand.go
    if (target !== canvas()) return;
    if (!landing || Math.hypot(lift.clientX - landing.clientX, lift.clientY - landing.clientY) > slop) return target.focus({ preventScroll: true });
    note();
    if (!landing.field.focused) cover(landing.field);
    input.focus();
  }, { capture: true });

  // settle ends a composition, and keeps its text and the keyboard.
  function settle() {
    settling = true;
    input.blur();
    input.focus({ preventScroll: true });
    settling = false;
  }

  // Some browsers make the page lower for the keyboard. The game keeps its height, and the browser scrolls to the field.
  function hold(on) {
    if (settling) return;
    document.body.style.minHeight = on ? `${document.body.clientHeight}px` : "";
    input.classList.toggle("touched", on);
    if (!on) for (const box of [document.documentElement, document.body]) box.scrollTop = 0;
  }
  input.addEventListener("focus", () => hold(headstartTouch.finger));
  input.addEventListener("blur", () => hold(false));
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width && active() && headstartTouch.finger) canvas()?.focus(); // the phone has been turned
    width = innerWidth;
  });
  window.visualViewport?.addEventListener("resize", () => active() && input.scrollIntoView({ block: "nearest" }));

  return { take, show };
})();
