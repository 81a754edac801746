// The files that the build puts into the page's script.

declare module '*.toml' {
  const text: string;
  export default text;
}

declare module '*.json' {
  const text: string;
  export default text;
}

declare module '*.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module 'worker-code' {
  const text: string;
  export default text;
}
