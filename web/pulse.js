// A worker, whose timers a browser does not slow in a hidden tab. It keeps the game's going there.
setInterval(() => postMessage(null), 100);
