// Loads the wasm, which must happen once before anything else is called.

import load, * as glue from './wasm/engine.js';

/**
 * The wasm file: its URL, a `Response`, its bytes, or a `WebAssembly.Module`. Not all of those
 * types are declared in a project without the DOM's library.
 */
export type WasmSource = string | object;

let loading: Promise<void> | undefined;
let isLoaded = false;

/** @internal Where the package's own wasm file is. */
export function ownWasm(): URL {
  return new URL('./wasm/engine_bg.wasm', import.meta.url);
}

/**
 * Loads the engine. Wait for it before any other call, in each worker too. Later calls do nothing.
 * Give `wasm` only if your bundler has moved the file, which is `beltwork/beltwork.wasm`.
 */
export function init(wasm?: WasmSource | Promise<WasmSource>): Promise<void> {
  loading ??= load({ module_or_path: wasm ?? ownWasm() }).then(
    () => {
      isLoaded = true;
    },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** @internal */
export function engine(): typeof glue {
  if (!isLoaded) throw new Error('Beltwork has not been loaded; `await init()` first');
  return glue;
}
