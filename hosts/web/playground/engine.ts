// The page's side of a worker.

import wasm from 'beltwork/beltwork.wasm';
import { type Remote, wrap } from 'comlink';
import code from 'worker-code';

import type { Jobs } from './worker/main';

const script = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
let compiled: Promise<WebAssembly.Module> | undefined;

/** What a job is rejected with when its worker is stopped. */
export class Stopped extends Error {}

/** One instance of the engine, in a worker of its own. */
export class Engine {
  readonly #worker = new Worker(script);
  readonly #jobs = wrap<Jobs>(this.#worker);
  readonly #ready: Promise<void>;
  readonly #pending = new Set<(reason: Error) => void>();
  #end: Error | undefined;

  constructor() {
    // All workers share one module, so each gains from what the browser has optimised for another.
    compiled ??= WebAssembly.compile(wasm);
    this.#ready = compiled.then((module) => this.#jobs.init(module));
    this.#worker.onerror = (event) => {
      this.stop(new Error(`the engine has stopped: ${event.message}`));
    };
  }

  get isStopped(): boolean {
    return this.#end !== undefined;
  }

  /** Jobs are done in the order in which they are given. */
  run<T>(job: (jobs: Remote<Jobs>) => T): Promise<Awaited<T>> {
    return new Promise((resolve, reject) => {
      if (this.#end) throw this.#end;
      this.#pending.add(reject);
      this.#ready
        .then(async (): Promise<Awaited<T>> => await job(this.#jobs))
        .then(resolve, reject)
        .finally(() => this.#pending.delete(reject));
    });
  }

  /** Ends the worker at once, which frees all its memory. */
  stop(reason: Error = new Stopped()): void {
    this.#end ??= reason;
    this.#worker.terminate();
    for (const reject of this.#pending) reject(reason);
  }
}
