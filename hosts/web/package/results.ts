// What a world tells a game. A later release may add keys, and words to the unions.

import type { Direction, FreePart, Handle, Lane, Part, Place, Point, Tile } from './parts.js';
import type { Edit } from './world.js';

export type Rect = readonly [x0: number, y0: number, x1: number, y1: number];
export type Box = readonly [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

export interface Item {
  name: string;
  payload: bigint;
}

/** What came of a batch of commands. */
export interface Applied<At extends Place = Tile> {
  /** Give this to `apply` to undo the batch. That brings back parts, but not their items. */
  undo: Edit<At>;
  /** The items that were taken or no longer had a place, which are now the game's. */
  displaced: { at: At; item: Item; count: number }[];
  /** The places that may now look different. */
  changed: At[];
  /** The index of each `put`, `replace`, `grant` and `send` that found no room or no target. */
  no_effect: number[];
}

export interface Stats {
  /** The items in the world now, which is `created - consumed - removed`. */
  live: number;
  created: number;
  consumed: number;
  removed: number;
  /** The sum of the prices. */
  sold: number;
  chains: number;
  connectors: number;
  memory_bytes: number;
}

export interface GridPartInfo {
  /** Its north-west tile. */
  at: Tile;
  part: Part['part'];
  size: [width: number, height: number];
  facing: Direction | null;
}

export interface FreePartInfo {
  at: Handle;
  part: FreePart['part'] | 'belt';
  /** What its scenario file calls it, or else as in `#7`. */
  name: string;
  /** Where a part stands, or the corners of a belt's path. */
  points: Point[];
}

export type PartInfo<At extends Place = Tile> = At extends Handle ? FreePartInfo : GridPartInfo;

export type Reason =
  | 'dead-end'
  | 'no-power'
  | 'machine-full'
  | 'unwanted'
  | 'filter'
  | 'locked-loop'
  | 'full-loop'
  | 'busy'
  | 'gives-way'
  | 'no-item';

/** Where the cause of a queue is, and what it is. */
export interface Stuck<At extends Place = Tile> {
  at: At;
  reason: Reason;
}

export interface Activity {
  status: 'working' | 'idle' | 'short-of' | 'output-full' | 'no-power';
  /** What it is short of. */
  item: string | null;
  /** How much of its job is done, from 0 to 1. */
  progress: number;
}

export interface PortState {
  /** How many more items it may take. */
  credit: number;
  /** How many items that were sent have yet to leave. */
  backlog: number;
}

/** An item that a port has taken, and that is now the game's. */
export interface Arrival<At extends Place = Tile> {
  tick: number;
  at: At;
  item: Item;
}

export type WorldEvent<At extends Place = Tile> = { tick: number; at: At } & (
  | { what: 'arrived' | 'crafted' | 'picked-up' | 'dropped' | 'ended'; item: Item; count: number }
  | { what: 'sold'; item: Item; price: number }
  | { what: 'jammed' | 'flowing'; heading: At extends Handle ? null : Direction; lane: Lane | null }
);

/** An item on a grid. `{ take: at, index }` takes it. */
export interface Picked {
  at: Tile;
  index: number;
  item: Item;
}

/** A place on a free-form belt, and the item that is there if any is. */
export interface PickedSpot {
  at: Handle;
  distance: number;
  index: number | null;
  item: Item | null;
}
