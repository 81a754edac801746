import type { Command, Settings, Topic } from './commands.js';
import { engine } from './init.js';
import type { Handle, Place, Point, Tile } from './parts.js';
import type {
  Activity,
  Applied,
  Arrival,
  Box,
  Item,
  PartInfo,
  Picked,
  PickedSpot,
  PortState,
  Rect,
  Stats,
  Stuck,
  WorldEvent,
} from './results.js';
import {
  type Contents,
  type OnProgress,
  toBytes,
  toFloats,
  toText,
  toToml,
  withItems,
} from './values.js';
import type { ViewOptions } from './views.js';
import type * as wasm from './wasm/engine.js';

/** A factory that can be generated at any size. docs/performance.md describes them. */
export type Factory =
  | 'lines'
  | 'sparse'
  | 'short'
  | 'jammed'
  | 'megabase'
  | 'lanes'
  | 'rows'
  | 'mesh'
  | 'mixed'
  | 'arms'
  | 'payloads';

/** The batch that undoes another. Only `World.apply` makes one, and reads one. */
export interface Edit<At extends Place = Tile> {
  readonly [sort]: At;
}
declare const sort: unique symbol;

type Flat = readonly [x: number, y: number];

/**
 * A running factory. `At` is what names a place in it: a `Tile`, or in a free-form world a
 * `Handle`.
 *
 * A call that is refused throws an `Error` that says why, and changes nothing.
 */
export class World<At extends Place = Tile> {
  #world: wasm.World | undefined;

  private constructor(world: wasm.World) {
    this.#world = world;
  }

  /** @internal */
  static of<At extends Place>(world: wasm.World): World<At> {
    return new World(world);
  }

  /** An empty world. */
  static create(settings: Partial<Settings> & { model: 'free-form' }): World<Handle>;
  static create(settings?: Partial<Settings> & { model?: 'tiles' | 'edges' }): World;
  static create(settings: Partial<Settings>): World<Place>;
  static create(settings: Partial<Settings> = {}): World<Place> {
    return new World(engine().World.create(toToml('settings', settings)));
  }

  /** The world of a scenario file, whose events happen as it runs. Messages call the file `name`. */
  static fromScenario<At extends Place = Tile>(file: Contents, name = 'scenario'): World<At> {
    return new World(engine().World.parse(toText('name', name), toBytes(file)));
  }

  /** The world in a save, which any host may have written. */
  static load<At extends Place = Tile>(save: Uint8Array | ArrayBuffer, name = 'save'): World<At> {
    return new World(engine().World.load(toText('name', name), toBytes(save)));
  }

  /** A benchmark factory that is full of items: a million by default, and 20 million at most. */
  static generate(
    factory: Factory,
    { items, onProgress }: { items?: number; onProgress?: OnProgress } = {},
  ): World {
    return new World(engine().World.generate(toText('factory', factory), items, onProgress));
  }

  /** How many ticks it has run. */
  get tick(): number {
    return this.#engine.tick();
  }

  settings(): Settings {
    return JSON.parse(this.#engine.settings()) as Settings;
  }

  step(ticks = 1): void {
    this.#engine.step(ticks);
  }

  /** Applies a batch whole or not at all, or undoes one. */
  apply(batch: readonly Command<At>[] | Edit<At>): Applied<At> {
    let applied: wasm.Applied;
    if (batch instanceof engine().Applied) {
      applied = this.#engine.undo(batch);
    } else if (Array.isArray(batch)) {
      applied = this.#engine.apply(Array.from(batch, (it, at) => toToml(`command ${at}`, it)));
    } else {
      throw new TypeError('`apply` takes an array of commands, or the `undo` of an earlier batch');
    }
    const report = withItems(applied.report) as Omit<Applied<At>, 'undo'>;
    return { ...report, undo: applied as unknown as Edit<At> };
  }

  /** 16 hexadecimal digits, which are alike for equal states on every platform and host. */
  hash(): string {
    return this.#engine.hash();
  }

  /** A save, which has the names of items and the scenario's events that are still to come. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#engine.save() as Uint8Array<ArrayBuffer>;
  }

  /** A copy that runs on by itself, as for rolling back. */
  clone(): World<At> {
    return new World(this.#engine.duplicate());
  }

  /** Frees its memory now, and not when the garbage collector gets to it. */
  free(): void {
    this.#world?.free();
    this.#world = undefined;
  }

  /** Counts the items, which visits every chain. */
  stats(): Stats {
    return JSON.parse(this.#engine.stats()) as Stats;
  }

  /** What the sinks have taken, by their label and then by item. A new sink is as in `4,0`. */
  deliveries(): Record<string, Record<string, number>> {
    return JSON.parse(this.#engine.deliveries()) as Record<string, Record<string, number>>;
  }

  /** What has all its parts, unless it has none. */
  bounds(): (At extends Handle ? Box : Rect) | null {
    const edges = this.#engine.bounds();
    return edges ? ([...edges] as unknown as At extends Handle ? Box : Rect) : null;
  }

  part(at: At): PartInfo<At> | null {
    return JSON.parse(this.#engine.part(toFloats(at))) as PartInfo<At> | null;
  }

  parts(): PartInfo<At>[] {
    return JSON.parse(this.#engine.parts()) as PartInfo<At>[];
  }

  /** A handle that is free, as are all those above it. */
  unusedHandle(this: World<Handle>): Handle {
    return this.#engine.unused_handle();
  }

  /** The items on a tile or a belt, or in a machine or a hand. */
  itemsOn(at: At): Item[] {
    return withItems(this.#engine.items_on(toFloats(at))) as Item[];
  }

  /** What holds up the items at a place, unless they can move. */
  whyStuck(at: At): Stuck<At> | null {
    return this.whyEachStuck([at])[0] ?? null;
  }

  /** As `whyStuck` for each of some places, but a queue that they share is followed only once. */
  whyEachStuck(places: readonly At[]): (Stuck<At> | null)[] {
    const each = places.map((at) => [...toFloats(at)]);
    const counts = Uint32Array.from(each, (numbers) => numbers.length);
    const json = this.#engine.why_each_stuck(Float64Array.from(each.flat()), counts);
    return JSON.parse(json) as (Stuck<At> | null)[];
  }

  /** What the machine at a place is doing. */
  activity(at: At): Activity | null {
    return JSON.parse(this.#engine.activity(toFloats(at))) as Activity | null;
  }

  /** How many items have left a place since a `meter` command gave it a meter. */
  meter(at: At): number | null {
    return this.#engine.meter(toFloats(at)) ?? null;
  }

  port(at: At): PortState | null {
    return JSON.parse(this.#engine.port(toFloats(at))) as PortState | null;
  }

  /** The level of a power group, from 0 to 1. */
  power(group: string): number {
    return this.#engine.power(toText('group', group));
  }

  /** The item that is drawn nearest to a point, if it is within `radius` tiles. */
  pick(this: World, point: Flat, radius: number, fraction = 1): Picked | null {
    return withItems(this.#engine.pick(toFloats(point), radius, fraction)) as Picked | null;
  }

  /** The first place on a belt that a ray passes within `radius` tiles of. */
  pickRay(
    this: World<Handle>,
    from: Point,
    to: Point,
    radius: number,
    fraction = 1,
  ): PickedSpot | null {
    const picked = this.#engine.pick_ray(toFloats(from), toFloats(to), radius, fraction);
    return withItems(picked) as PickedSpot | null;
  }

  /** Sets what it records from now on. Events take memory until they are taken. */
  subscribe(topics: readonly Topic[]): void {
    this.#engine.subscribe([topics].flat().map((it) => toText('topic', it)));
  }

  takeEvents(): WorldEvent<At>[] {
    return withItems(this.#engine.take_events()) as WorldEvent<At>[];
  }

  /** The items that ports have taken since the last call. */
  takeArrivals(): Arrival<At>[] {
    return withItems(this.#engine.take_arrivals()) as Arrival<At>[];
  }

  /** What a scenario file allowed but probably did not mean, and its events that did nothing. */
  takeWarnings(): string[] {
    return this.#engine.take_warnings();
  }

  /** By item, what all parts or those with one tag made and used under the topic `production`. */
  production(tag?: number): Record<string, { made: number; used: number }> {
    const tallies = this.#engine.production(tag);
    return JSON.parse(tallies) as Record<string, { made: number; used: number }>;
  }

  /** The items in a rectangle, in rows of `layouts.view`. */
  view(this: World, rect: Rect, options: ViewOptions<Flat> = {}): Float32Array {
    return this.#view('view', rect, [0, 0], options);
  }

  /** Each tile in a rectangle that has a part, in rows of `layouts.viewTiles`. */
  viewTiles(this: World, rect: Rect, options: ViewOptions<Flat> = {}): Float32Array {
    return this.#view('view_tiles', rect, [0, 0], options);
  }

  /** The arms of the inserters in a rectangle, in rows of `layouts.viewArms`. */
  viewArms(this: World, rect: Rect, options: ViewOptions<Flat> = {}): Float32Array {
    return this.#view('view_arms', rect, [0, 0], options);
  }

  /** The items in a box, in rows of `layouts.view3d`. On a grid, those on the paths of links. */
  view3d(box: Box, options: ViewOptions<Point> = {}): Float32Array {
    return this.#view('view_3d', box, [0, 0, 0], options);
  }

  /** The arms in a box, in rows of `layouts.viewArms3d`. */
  viewArms3d(this: World<Handle>, box: Box, options: ViewOptions<Point> = {}): Float32Array {
    return this.#view('view_arms_3d', box, [0, 0, 0], options);
  }

  #view<Origin>(
    call: 'view' | 'view_tiles' | 'view_arms' | 'view_3d' | 'view_arms_3d',
    region: Rect | Box,
    zero: Origin,
    { fraction = 1, origin = zero, into }: ViewOptions<Origin>,
  ): Float32Array {
    const length = this.#engine[call](toFloats(region), toFloats(origin), fraction);
    const fits = into instanceof Float32Array && into.length >= length;
    const view = fits ? into.subarray(0, length) : new Float32Array(length);
    this.#engine.copy_view(view);
    return view;
  }

  get #engine(): wasm.World {
    if (!this.#world) throw new Error('this world has been freed');
    return this.#world;
  }
}
