// The input that miniquad's gl.js gets wrong or leaves out. `canvas` and `wasm_exports` are its own.

import { learnLocks, releaseLocks } from "./files.js";
import { giveFiles, giveText, isTyping } from "./host.js";
import { cancelPaused } from "./pauses.js";

/** With Ctrl these are the game's. Ctrl+V stays the browser's, which answers with a paste. */
const GAME_SHORTCUTS = /^[acdeosxyz+=-]$/i;

function modifiers(event) {
  const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  return (event.shiftKey ? 1 : 0) | (isCommand ? 2 : 0) | (event.altKey ? 4 : 0);
}

function keyDown(event) {
  if (isTyping() || (event.key === "Escape" && cancelPaused())) return;
  const held = modifiers(event);
  const letter = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const isOurs = held & 2 ? GAME_SHORTCUTS.test(letter) || event.key.startsWith("Arrow") : event.key !== "F12";
  if (!isOurs) return;
  event.preventDefault();
  wasm_exports.key_down(into_sapp_keycode(event.code), held, event.repeat);
  if ([...event.key].length === 1) wasm_exports.key_press(event.key.codePointAt(0));
}

function paste(event) {
  event.stopImmediatePropagation();
  if (isTyping()) return;
  const { files } = event.clipboardData;
  const text = event.clipboardData.getData("text");
  if (files.length > 0) giveFiles(files);
  else if (text) giveText(text);
}

function followLink() {
  if (location.hash.length > 1) giveText(location.hash.slice(1));
}

/** To be called once the game runs, and so gl.js has set its own handlers. */
export function listen() {
  const { onmouseup, onmousemove } = canvas;
  Object.assign(canvas, { onkeydown: null, onkeyup: null, onkeypress: null, onmouseup: null, onmousemove: null });
  // On the window, so that a button which is released outside it is heard.
  Object.assign(window, { onmouseup, onmousemove, onkeydown: keyDown, onhashchange: followLink });
  window.onkeyup = (event) => wasm_exports.key_up(into_sapp_keycode(event.code), modifiers(event));
  canvas.oncontextmenu = (event) => event.preventDefault();
  window.ondrop = (event) => {
    event.preventDefault();
    giveFiles(event.dataTransfer.files);
  };
  window.addEventListener("paste", paste, { capture: true });
  window.addEventListener("focus", learnLocks);
  window.addEventListener("pagehide", () => {
    wasm_exports.focus(false);
    // The browser may keep the page for its Back button.
    releaseLocks();
  });
  const upload = document.getElementById("upload");
  upload.onchange = () => giveFiles(upload.files).then(() => (upload.value = ""));
  followLink();
}
