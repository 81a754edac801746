// Runs the Rust runner's wasm build, and lends it what `src/platform/node.rs` imports.
//
//     node run.js MODULE.wasm ARGUMENT...

import { Buffer } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";

const [modulePath, ...programArguments] = process.argv.slice(2);
if (modulePath === undefined) {
  process.stderr.write("usage: node run.js MODULE.wasm ARGUMENT...\n");
  process.exit(2);
}

/** @type {Uint8Array} What the last call has for the module to take. */
let answer = new Uint8Array();

/**
 * A view of the module's memory, which is good only until that grows.
 * @param {number} pointer It arrives as a signed integer.
 * @param {number} length
 * @returns {Buffer}
 */
function bytesAt(pointer, length) {
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  return Buffer.from(memory.buffer, pointer >>> 0, length >>> 0);
}

/**
 * Keeps what an action returns as the answer, or else why it failed.
 * @param {() => Uint8Array | void} action
 * @returns {boolean} Whether it succeeded.
 */
function attempt(action) {
  try {
    answer = action() ?? new Uint8Array();
    return true;
  } catch (error) {
    answer = Buffer.from(error instanceof Error ? error.message : String(error));
    return false;
  }
}

const node = {
  /** @type {(index: number) => boolean} */
  argument(index) {
    answer = Buffer.from(programArguments[index] ?? "");
    return index < programArguments.length;
  },
  /** @type {(path: number, pathLength: number) => boolean} */
  read_file: (path, pathLength) => attempt(() => readFileSync(bytesAt(path, pathLength))),
  /** @type {(path: number, pathLength: number, bytes: number, length: number) => boolean} */
  write_file: (path, pathLength, bytes, length) =>
    attempt(() => writeFileSync(bytesAt(path, pathLength), bytesAt(bytes, length))),
  /** @type {(descriptor: number, text: number, length: number) => void} */
  write_line: (descriptor, text, length) => writeFileSync(descriptor, `${bytesAt(text, length)}\n`),
  /** @type {() => number} */
  answer_len: () => answer.length,
  /** @type {(into: number) => void} */
  take_answer: (into) => bytesAt(into, answer.length).set(answer),
};

/** @type {WebAssembly.WebAssemblyInstantiatedSource} */
const { instance } = await WebAssembly.instantiate(readFileSync(modulePath), { node });
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);
