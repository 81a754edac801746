// What a game tells a world. docs/web.md has an example of each sort.

import type {
  Direction,
  FreeBelt,
  FreePart,
  Handle,
  ItemOrName,
  Join,
  Lane,
  Part,
  Place,
  Point,
  Tile,
} from './parts.js';

/** How belts are laid: facing a way, by the edges between tiles, or along paths with no grid. */
export type Model = 'tiles' | 'edges' | 'free-form';

/** What a world is made with. It cannot be changed later, except that `items` grows. */
export interface Settings {
  /** The default is `tiles`. */
  model: Model;
  /** Ticks a second. The default is 60. */
  tick_rate: number;
  /** How many items a packed tile holds on each lane. The default is 4. */
  items_per_tile: number;
  /** In tiles a second, for each part that gives none. The default is 2. */
  speed: number;
  /** The default is 1. */
  lanes: 1 | 2;
  /** The default is `fair`. */
  join: Join;
  /** The items' names. A name's index is its `kind` in views, and a new name gets the next. */
  items: readonly string[];
}

type Common<At> =
  | { remove: At }
  // Without `index`, it takes all the items.
  | { take: At; index?: number }
  | { replace: At; item: ItemOrName; index?: number }
  | { fill: ItemOrName; through?: At; pitch?: number; setback?: number }
  | { power: string; level: number }
  | { meter: At; on?: boolean }
  // Lets a port take so many more items, of one kind or of any.
  | { grant: At; count: number; item?: string }
  | { send: At; item: ItemOrName; count?: number; exits?: readonly number[] };

export type GridCommand =
  | Common<Tile>
  | { build: Tile; as: Part }
  // Changes a part's settings, and keeps its state.
  | { adjust: Tile; as: Part }
  | { rotate: Tile }
  | { connect: Tile; side: Direction }
  | { disconnect: Tile; side: Direction }
  | { put: Tile; item: ItemOrName; position?: number; lane?: Lane };

/** A belt, or a part and the number of one of its ports. */
export type Port = Handle | readonly [part: Handle, port: number];
/** A part, or a belt and a distance along it. */
export type Spot = Handle | readonly [belt: Handle, distance: number];

export type FreeCommand =
  | Common<Handle>
  | { place: Handle; at: Point; as: FreePart }
  | { lay: Handle; as: FreeBelt }
  | { adjust: Handle; as: FreePart }
  | { drive: Handle; as: Pick<FreeBelt, 'speed' | 'power'> }
  | { connect: Port; to: Port }
  | { disconnect: Port; to: Port }
  | { aim: Handle; from?: Spot; to?: Spot }
  // The belt beyond the distance `at` becomes a new one with the handle `rest`.
  | { cut: Handle; at: number; rest: Handle }
  | { join: Handle; rest: Handle }
  | { put: Spot; item: ItemOrName; lane?: Lane };

export type Command<At extends Place = Tile> = At extends Handle ? FreeCommand : GridCommand;

/** What a world can be asked to record. All but `production` give events. */
export type Topic = 'arrived' | 'crafted' | 'sold' | 'jams' | 'inserters' | 'ended' | 'production';
