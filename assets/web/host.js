// What the game asks of the page. The other end is src/page.rs.
// `wasm_memory`, `canvas` and `importObject` are those of miniquad's gl.js.

import { showMessage } from "./card.js";
import { fileVerbs, hold } from "./files.js";

/** As formats::MAX_FILE_BYTES. One byte more is enough for the game to refuse a file. */
const MAX_FILE_BYTES = 64 << 20;
/** Of files that come together, one of these is the map, and refers to the others. */
const REFERS_TO_OTHERS = /\.(tmx|tmj|ldtk|ya?ml)$/i;

export const wake = () => importObject.env.sapp_schedule_update();

const arrivals = { file: [], text: [], typed: [] };

// The field for a phone's keyboard. The other end is src/app/platform/soft_keyboard.rs.
const [typing, field] = ["typing", "field"].map((id) => document.getElementById(id));
export const isTyping = () => !typing.hidden;
typing.onsubmit = (event) => {
  event.preventDefault();
  arrivals.typed.push(field.value);
  verbs.untype();
  wake();
};

export function giveText(text) {
  arrivals.text.push(text);
  wake();
}

export async function giveFiles(list) {
  const files = [...list];
  for (const file of files) {
    // A folder is the one thing that cannot be read.
    const bytes = await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer().catch(() => undefined);
    if (bytes) hold(file.name, new Uint8Array(bytes));
  }
  const map = files.find((file) => REFERS_TO_OTHERS.test(file.name)) ?? files[0];
  if (map) arrivals.file.push(map.name);
  wake();
}

const fonts = new Map();
let timer, audio;

// A verb answers with bytes, text, nothing for an empty reply, or null for none at all.
const verbs = {
  ...fileVerbs,
  arrival: (kind) => arrivals[kind].shift() ?? null,
  address: () => location.href.split("#")[0],
  random: () => String(crypto.getRandomValues(new BigUint64Array(1))[0]),
  upload: () => document.getElementById("upload").click(),
  touched: () => (matchMedia("(pointer: coarse)").matches ? "" : null),
  type(text) {
    [field.value, typing.hidden] = [text, false];
    field.focus();
    field.select();
  },
  untype() {
    field.blur();
    typing.hidden = true;
  },
  crash(text) {
    showMessage(`astar-chase has stopped. Reload the page to go on; what was saved is kept. ${text}`);
    console.error(text);
  },
  wake(millis) {
    clearTimeout(timer);
    if (Number(millis) === 0) wake();
    else timer = setTimeout(wake, Number(millis));
  },
  copy(text) {
    const write = async () => navigator.clipboard.writeText(text);
    write().catch(() => prompt("This page may not use the clipboard. Copy from here:", text));
  },
  font(name) {
    if (!fonts.has(name)) {
      fonts.set(name, null);
      fetch(`fonts/${name}`)
        .then((response) => response.arrayBuffer())
        .catch(() => [])
        .then((bytes) => fonts.set(name, new Uint8Array(bytes)))
        .then(wake);
    }
    const font = fonts.get(name);
    if (font) fonts.set(name, new Uint8Array());
    return font;
  },
  sound(rate, bytes) {
    // Before the first key or tap a browser plays nothing, and complains.
    if (navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    audio.resume();
    const samples = new Float32Array(bytes.buffer);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: Number(rate) });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start();
  },
};

const bytesAt = (start, length) => new Uint8Array(wasm_memory.buffer, start >>> 0, length >>> 0);
const textAt = (start, length) => new TextDecoder().decode(bytesAt(start, length));
const asBytes = (value) => (value instanceof Uint8Array ? value : new TextEncoder().encode(value));
let reply;

export const hostImports = {
  now: () => performance.timeOrigin + performance.now(),
  take_reply: (into) => bytesAt(into, reply.length).set(reply),
  request(verb, verbLength, name, nameLength, data, dataLength) {
    try {
      const act = verbs[textAt(verb, verbLength)];
      const answer = act(textAt(name, nameLength), bytesAt(data, dataLength).slice());
      if (answer === null) return -1;
      reply = asBytes(answer);
      return reply.length;
    } catch (error) {
      reply = asBytes(error.message);
      return -2 - reply.length;
    }
  },
};
