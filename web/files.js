// Hands the game the files that are chosen or dropped, and saves those that it offers. See internal/launch/browser.
"use strict";

function handOver(files) {
  if (files.length > 0) dispatchEvent(new CustomEvent("headstart-file", { detail: files[0] }));
}

// Left to itself, the browser would leave the game to show the file.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  event.stopPropagation();
  handOver(event.dataTransfer.files);
}, { capture: true });

addEventListener("headstart-choose", ({ detail: { accept } }) => {
  const chooser = Object.assign(document.getElementById("chooser"), { accept, value: "" });
  chooser.onchange = () => handOver(chooser.files);
  chooser.click();
});

addEventListener("headstart-download", ({ detail: { name, bytes } }) => {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
