// `beltwork/sandbox`: the viewer's editing logic and art. It serves Beltwork's own playground, and
// any release may change it. The crate beltwork-sandbox says what the inputs and actions do.

import { engine } from './init.js';
import type { Tile } from './parts.js';
import type { Rect } from './results.js';
import { toFloats } from './values.js';
import type * as wasm from './wasm/engine.js';

export type Pair = [number, number];
export type Colour = [red: number, green: number, blue: number, alpha: number];

export type Action =
  | { Take: string }
  | { Rotate: number }
  | ('Erase' | 'Pick' | 'Cancel' | 'Mirror' | 'NextItem' | 'NextFilter' | 'NextTier')
  | ('Copy' | 'Cut' | 'Paste' | 'Undo' | 'Redo' | 'Pause' | 'Step' | 'Faster' | 'Slower')
  | ('Power' | 'Overlay' | 'Graph' | 'Fit' | 'Keys' | 'Save' | 'Load' | 'Quit');

export type Button = 'Left' | 'Middle' | 'Right';

export type Input =
  | { Moved: Pair }
  | { Covered: boolean }
  | 'Interrupted'
  | { Pressed: Button }
  | { Released: Button }
  | 'Tapped'
  | { Scrolled: number }
  | { Pinched: number }
  | { Panned: Pair }
  | { Resized: Pair }
  | { Key: Action };

/** The pixels that panels take up: at the left and top, and at the right and bottom. */
export interface Margins {
  start: Pair;
  end: Pair;
}

export interface Constants {
  tools: string[];
  /** What there is to make in a new world. */
  items: string[];
  bindings: { key: string; action: Action; repeats: boolean }[];
  steering: [keys: string[], pan: Pair, zoom: number][];
  help: [keys: string, effect: string][][];
  ground: Colour;
  /** The colours of a map, from empty to packed. */
  ramp: Colour[];
}

export interface Curve {
  name: string;
  colour: Colour;
  made: number[];
  used: number[];
}

/** All that there is to show beside the picture. */
export interface Status {
  tick: number;
  items: number;
  /** How many items are in the picture, unless a map stands in for them. */
  drawn: number | null;
  map: { corner: Pair; cell: number; size: Pair; isNew: boolean } | null;
  times: { tick: string; view: string; frame: string };
  speed: number;
  camera: { origin: Pair; scale: number; size: Pair };
  /** The actions whose controls are on. */
  on: Action[];
  tool: string | null;
  hand: [name: string, settings: [Action, string][]] | null;
  card: { title: string; rows: [string, string][]; isStuck: boolean } | null;
  notice: { text: string; isError: boolean } | null;
  graph: Curve[] | null;
  edits: number;
  isFreeForm: boolean;
}

export interface Frame {
  status: Status;
  /** Eight words for each quad, as `Playground::quads` lays them out. */
  quads: Uint32Array;
  /** The map's pixels, if they are new. */
  map?: ImageData;
}

export function constants(): Constants {
  return JSON.parse(engine().sandbox_constants()) as Constants;
}

let sprites: wasm.Sprites | undefined;

function drawnSprites(): wasm.Sprites {
  return (sprites ??= engine().Sprites.draw());
}

/** The texture that quads are drawn from. Its colours are premultiplied. */
export function atlas(): ImageData {
  return image(drawnSprites().pixels(), drawnSprites().height());
}

export class Sandbox {
  readonly #sandbox: wasm.Playground;

  constructor(save: Uint8Array, [width, height]: Pair, margins: Margins) {
    this.#sandbox = new (engine().Playground)(save, width, height, JSON.stringify(margins));
  }

  /** Returns how many edits the player has now made. An undo counts as one more. */
  handle(inputs: Input[]): number {
    return this.#sandbox.handle(JSON.stringify(inputs));
  }

  setMargins(margins: Margins): void {
    this.#sandbox.set_margins(JSON.stringify(margins));
  }

  /** Shows a rectangle clear of the margins. */
  focus(rect: Rect): void {
    this.#sandbox.focus(toFloats(rect));
  }

  /** Fills the picture with a rectangle. */
  show(rect: Rect): void {
    this.#sandbox.show(toFloats(rect));
  }

  /** Sets the tiles whose parts are framed. */
  mark(tiles: Tile[]): void {
    this.#sandbox.mark(Int32Array.from(tiles.flat()));
  }

  save(): Uint8Array<ArrayBuffer> {
    return this.#sandbox.save() as Uint8Array<ArrayBuffer>;
  }

  /** Lets time go by, and draws for a display with `density` pixels to each of the sandbox's. */
  frame(seconds: number, density: number): Frame {
    const status = JSON.parse(this.#sandbox.frame(seconds)) as Status;
    const quads = this.#sandbox.quads(drawnSprites(), density);
    const height = status.map?.isNew ? status.map.size[1] : 0;
    return { status, quads, map: height ? image(this.#sandbox.map_pixels(), height) : undefined };
  }

  /** The tools' icons from top to bottom, if they have changed since the last call. */
  newIcons(side: number): ImageData | undefined {
    const pixels = this.#sandbox.new_icons(side);
    return pixels && image(pixels, pixels.length / 4 / side);
  }

  /** What the camera sees, drawn without a graphics card. `height` is that of the sandbox. */
  thumbnail(height: number): ImageData {
    return image(this.#sandbox.thumbnail(), height);
  }

  free(): void {
    this.#sandbox.free();
  }
}

function image(pixels: Uint8Array, height: number): ImageData {
  const bytes = new Uint8ClampedArray(pixels.buffer as ArrayBuffer);
  return new ImageData(bytes, bytes.length / 4 / height, height);
}
