// Turns JavaScript's values into what the wasm takes, and its JSON back into values.

/** A file's text or bytes. */
export type Contents = string | Uint8Array | ArrayBuffer;

/**
 * Is told up to 20 times a second how much of a long job is done, and how much there is at most.
 * What it throws is thrown from the call that was given it.
 */
export type OnProgress = (done: number, most: number) => void;

/** Deeper than any command, and so the sign of an object that contains itself. */
const DEEPEST = 16;

/** @internal */
export function toBytes(contents: unknown): Uint8Array {
  if (typeof contents === 'string') return new TextEncoder().encode(contents);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  if (ArrayBuffer.isView(contents)) {
    return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  }
  throw new TypeError(`expected a file's text or bytes, but got ${typeof contents}`);
}

/** @internal */
export function toText(name: string, value: unknown): string {
  if (typeof value === 'string') return value;
  throw new TypeError(`\`${name}\` must be a string, but is ${typeof value}`);
}

/** @internal One number or a list of them. Anything else becomes `NaN`, which the wasm refuses. */
export function toFloats(value: unknown): Float64Array {
  const list = isList(value) ? Array.from(value) : [value];
  return Float64Array.from(list, (it) => (typeof it === 'number' ? it : NaN));
}

/** @internal An object as TOML, in which the scenario reader takes it. `name` is for messages. */
export function toToml(name: string, table: unknown): string {
  const entries = (object: object, depth: number): string[] =>
    Object.entries(object)
      .filter(([, it]) => it !== undefined && it !== null)
      .map(([key, it]) => `${value(key, depth)} = ${value(it, depth + 1)}`);
  const value = (it: unknown, depth: number): string => {
    if (depth > DEEPEST) throw new TypeError(`${name}: it is nested too deeply`);
    if (typeof it === 'string') return JSON.stringify(it).replaceAll('\x7f', '\\u007f');
    if (typeof it === 'number') return String(it).toLowerCase().replace('infinity', 'inf');
    if (typeof it === 'boolean' || typeof it === 'bigint') return String(it);
    if (isList(it)) return `[${Array.from(it, (each) => value(each, depth + 1)).join(', ')}]`;
    if (isRecord(it)) return `{ ${entries(it, depth).join(', ')} }`;
    throw new TypeError(`${name}: it may hold only text, numbers, flags, arrays and plain objects`);
  };
  if (!isRecord(table)) throw new TypeError(`${name}: this must be a plain object`);
  return entries(table, 0).join('\n');
}

/** @internal A result that has items. Their payloads are text, since JSON has no `bigint`. */
export function withItems(json: string): unknown {
  return JSON.parse(json, (key, it: unknown) => (key === 'payload' ? BigInt(it as string) : it));
}

function isList(it: unknown): it is ArrayLike<unknown> {
  return Array.isArray(it) || ArrayBuffer.isView(it);
}

/** A `Map` or a `Set` has no entries of its own, so it would be read as empty. */
function isRecord(it: unknown): it is object {
  return Object.prototype.toString.call(it) === '[object Object]';
}
