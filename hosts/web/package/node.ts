// The entry point under Node, whose `fetch` cannot read a file.

import { readFile } from 'node:fs/promises';

import { init, ownWasm, type WasmSource } from './init.js';

export * from './index.js';

export default function initFromDisk(wasm?: WasmSource | Promise<WasmSource>): Promise<void> {
  return init(wasm ?? readFile(ownWasm()));
}
