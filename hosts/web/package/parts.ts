// Parts, with the keys of a scenario file's legend. docs/scenarios.md says what each means.

/** `[x, y]`, in whole numbers. `x` grows to the east, and `y` to the south. */
export type Tile = readonly [x: number, y: number];
/** A number that the game gives to a part or a belt of a free-form world. */
export type Handle = number;
/** Where a part is: a tile on a grid, or a handle in a free-form world. */
export type Place = Tile | Handle;
/** In tiles east, south and up. */
export type Point = readonly [x: number, y: number, z: number];

export type Direction = 'north' | 'east' | 'south' | 'west';
/** As items travel. This is also a half of a splitter. */
export type Lane = 'left' | 'right';
export type Join = 'fair' | 'side-load';

/** An item's name, or that with 64 bits of the game's own data. */
export type ItemOrName = string | { readonly name: string; readonly payload?: bigint | number };

type Some<T> = T | readonly T[];
type ByItem<T> = Readonly<Record<string, T>>;

interface Powered {
  /** The name of its power group. */
  power?: string;
}

interface Driven extends Powered {
  /** In tiles a second. The default is the world's. */
  speed?: number;
}

interface Tagged extends Powered {
  /** A number up to 65,535, under which its production counts. */
  tag?: number;
}

/** A filter for one output of a connector or a splitter. */
export interface Route<Output> {
  to: Output;
  only?: Some<string>;
  except?: Some<string>;
  /** The least and the most that pass, counting only the bits of `mask`. */
  payloads?: readonly [bigint | number, bigint | number];
  mask?: bigint | number;
}

interface Routing<Side, Preference = Some<Side>> {
  prefer_in?: Preference;
  prefer_out?: Preference;
  /** The outputs by which each item must leave. */
  filter?: ByItem<Some<Side>>;
  routes?: readonly Route<Side>[];
  /** The output that takes an item whose own are backed up. */
  overflow?: Side;
}

export interface Recipe {
  seconds: number;
  needs?: ByItem<number>;
  makes: ByItem<number>;
  /** For an item in `makes`, the share of crafts that give it. */
  chance?: ByItem<number>;
  /** The ingredient whose payload the products get. */
  carries?: string;
}

export type Transform =
  { wait: number } | { become: ItemOrName } | { sell: number } | { destroy: true };

interface Source extends Tagged {
  part: 'source';
  item: Some<ItemOrName>;
  rate?: number;
  count?: number;
  delay?: number;
  stack?: number;
  lane?: Lane;
  first_lane?: Lane;
}

interface Sink extends Tagged {
  part: 'sink';
  rate?: number;
  lane?: Lane;
}

interface Machine extends Tagged {
  part: 'machine';
  transforms: Some<Transform>;
}

interface Inserter extends Powered {
  part: 'inserter';
  /** The seconds for a whole cycle. Without this it is instant, and has a `rate`. */
  swing?: number;
  rate?: number;
  hand?: number;
  full_hand?: boolean;
  stack?: number;
  only?: Some<string>;
  except?: Some<string>;
  drop_lane?: Lane | 'far' | 'near';
}

interface Assembler {
  part: 'assembler';
  stock?: ByItem<number>;
  speed?: number;
  productivity?: number;
  input_limit?: number;
  output_limit?: number;
  /** The seconds of work that each fuel lasts. */
  fuel?: ByItem<number>;
  seed?: bigint | number;
}

type Station = Tagged & { independent_exits?: number } & (
    | { part: 'storage'; capacity: number; stock?: ByItem<number> }
    | (Assembler & (Recipe | { recipes: readonly Recipe[] }))
    // It hands items to the game, and gives those that the game sends.
    | { part: 'port' }
  );

type Size = readonly [width: number, height: number];
type Sides = readonly (Direction | { at: Tile; side: Direction })[];

/** Both ends of a link have one `name`, and are built in one batch. */
interface LinkEnd extends Driven {
  facing: Direction;
  name: string;
}

/** A part on a grid. In the edge model, leave out `facing` and `outputs` where they are optional. */
export type Part =
  | (Driven & { part: 'belt'; facing?: Direction; join?: Join })
  | (Driven & Routing<Direction> & { part: 'connector'; outputs?: readonly Direction[] })
  | (Driven & Routing<Lane, Lane> & { part: 'splitter'; facing: Direction })
  | (Driven & { part: 'tunnel-in' | 'tunnel-out'; facing: Direction; reach?: number })
  | (Driven & { part: 'crossing' })
  | (LinkEnd & { part: 'link-in'; length?: number; via?: readonly Point[]; smooth?: boolean })
  | (LinkEnd & { part: 'link-out' })
  | (Source & { facing?: Direction })
  | (Sink & { size?: Size })
  | (Machine & Driven & { facing?: Direction })
  | (Inserter & { facing: Direction; reach?: number; pickup_at?: Tile; drop_at?: Tile })
  | (Station & { facing?: Direction; size?: Size; exits?: Sides; inputs?: Sides });

/** A part of a free-form world. A connector's sides are the numbers of its ports. */
export type FreePart =
  (Routing<number> & { part: 'connector' }) | Source | Sink | Machine | Inserter | Station;

/** A belt of a free-form world. */
export interface FreeBelt extends Driven {
  path: readonly Point[];
  /** Whether the path is a spline through its points. */
  smooth?: boolean;
  /** In tiles, in place of the path's own. */
  length?: number;
}
