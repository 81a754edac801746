import { engine } from './init.js';
import type { Tile } from './parts.js';
import type { Balance, Measurement } from './reports.js';
import { type Contents, type OnProgress, toBytes, toText } from './values.js';
import type * as wasm from './wasm/engine.js';
import { World } from './world.js';

/** What a blueprint does not record, and the player may know. */
export interface BlueprintOptions {
  /** What messages call it. */
  name?: string;
  /** Which page of a book, as in `2` or `1/4`. */
  page?: string;
  /** The level of inserter capacity research, from 0 to 7. The default is 7. */
  research?: number;
  /** The largest stack on a belt, from 1 to 4. The default is 4. */
  belt_stack?: number;
  /** The items of the left and right lanes at some inputs. The others are still worked out. */
  feeds?: readonly { at: Tile; lanes: readonly [string | null, string | null] }[];
  /** Belts and chests to empty, besides those that get the factory's products. */
  drains?: readonly Tile[];
  /** The output of `factorio --dump-data`, in place of the built-in figures. */
  data?: Contents;
}

/** An entry in a book's table of contents. */
export interface Page {
  /** Its place in each book around it, counting from 0, as in `1/4`. */
  page: string;
  /** What its author called it, which may be any text. */
  label: string | null;
  sort: 'blueprint' | 'book' | 'upgrade-planner' | 'deconstruction-planner' | 'unreadable';
  entities: number;
}

/** A Factorio blueprint. Measuring or judging one can take many seconds, so do that in a worker. */
export class Blueprint {
  #blueprint: wasm.Blueprint | undefined;

  private constructor(blueprint: wasm.Blueprint) {
    this.#blueprint = blueprint;
  }

  /** Reads a blueprint string or its JSON. A book needs a `page`. */
  static parse(file: Contents, options: BlueprintOptions = {}): Blueprint {
    const { name = 'blueprint', data, ...choices } = options;
    // JSON would turn `NaN` into `null`, which stands for the default.
    const json = JSON.stringify(choices, (_, it: unknown) => (Number.isNaN(it) ? 'NaN' : it));
    const gameData = data === undefined ? undefined : toBytes(data);
    const { Blueprint: Wasm } = engine();
    return new Blueprint(new Wasm(toText('name', name), toBytes(file), json, gameData));
  }

  /** Whether a file starts as a blueprint or a book does, and not as a scenario or a save. */
  static isBlueprint(file: Contents): boolean {
    const { Blueprint: Wasm } = engine();
    return Wasm.is_blueprint(toBytes(file).subarray(0, Wasm.start_bytes()));
  }

  /** The pages of a book, each nested book followed by its own, or `null` for one blueprint. */
  static pages(file: Contents, name = 'blueprint'): Page[] | null {
    const pages = engine().Blueprint.pages(toText('name', name), toBytes(file));
    return JSON.parse(pages) as Page[] | null;
  }

  /** What its author called it, which may be any text. */
  get label(): string | null {
    return this.#engine.label() ?? null;
  }

  /** Whether it is a factory to `measure`, and not just belts as a balancer is. */
  get hasMachines(): boolean {
    return this.#engine.has_machines();
  }

  /** The names of all the items that `feeds` may have. */
  itemNames(): string[] {
    return this.#engine.item_names();
  }

  /** A world at tick 0, in which its inputs are fed and its products are drained. */
  toWorld(): World {
    return World.of(this.#engine.to_world());
  }

  /** The text of a scenario file for that world. */
  toScenario(): string {
    return this.#engine.to_scenario();
  }

  /** Runs it until it is steady, or for `minutes` of the game's time, which are 60 by default. */
  measure(options: { minutes?: number; onProgress?: OnProgress } = {}): Measurement {
    return JSON.parse(this.#engine.measure(options.minutes, options.onProgress)) as Measurement;
  }

  /** Judges it as a balancer: of whole belts, or with `lanes` of each lane. */
  balance(options: { lanes?: boolean; onProgress?: OnProgress } = {}): Balance {
    return JSON.parse(this.#engine.balance(options.lanes ?? false, options.onProgress)) as Balance;
  }

  /** Frees its memory now, and not when the garbage collector gets to it. */
  free(): void {
    this.#blueprint?.free();
    this.#blueprint = undefined;
  }

  get #engine(): wasm.Blueprint {
    if (!this.#blueprint) throw new Error('this blueprint has been freed');
    return this.#blueprint;
  }
}
