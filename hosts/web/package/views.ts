// The layouts of views. A view is a Float32Array with a row for each thing in sight.

export interface ViewOptions<Origin> {
  /** How far the picture is from the last tick to this one, from 0 to 1. The default is 1. */
  fraction?: number;
  /** The point that positions count from. Keep it near the camera, since floats are coarse far out. */
  origin?: Origin;
  /** An array to reuse. If it has room, the view is the start of it, and otherwise a new array. */
  into?: Float32Array;
}

/** The index of each column in a row, and in `stride` the length of a row, all in floats. */
type Layout<Column extends string> = Readonly<Record<Column | 'stride', number>>;

function layout<const Column extends string>(...columns: Column[]): Layout<Column> {
  const indices = Object.fromEntries(columns.map((name, index) => [name, index]));
  return Object.freeze({ ...indices, stride: columns.length }) as Layout<Column>;
}

/**
 * The columns of each view. An angle is in radians clockwise from east. `kind` is an index into the
 * world's `items`, `count` is the size of a stack or what a hand holds, and `payload` has the low
 * 24 bits. A set of sides has 1 for north, 2 for east, 4 for south and 8 for west.
 */
export const layouts = Object.freeze({
  view: layout('x', 'y', 'heading', 'kind', 'count', 'payload'),
  viewTiles: layout(
    ...(['x', 'y', 'figure', 'inputs', 'outputs', 'linked'] as const),
    ...(['width', 'height', 'offset_x', 'offset_y', 'speed', 'power'] as const),
  ),
  viewArms: layout('x', 'y', 'angle', 'reach', 'progress', 'kind', 'count', 'payload'),
  view3d: layout('x', 'y', 'z', 'east', 'south', 'up', 'kind', 'count', 'payload'),
  viewArms3d: layout(
    ...(['x', 'y', 'z', 'hand_x', 'hand_y', 'hand_z'] as const),
    ...(['progress', 'kind', 'count', 'payload'] as const),
  ),
});

/** What the `figure` of a tile says to draw there. A later release may add numbers. */
export const Figure = Object.freeze({
  straight: 0,
  curveLeft: 1,
  curveRight: 2,
  junction: 3,
  connector: 4,
  processor: 5,
  source: 6,
  sink: 7,
  station: 8,
  splitter: 9,
  tunnelEntrance: 10,
  tunnelExit: 11,
  crossing: 12,
  inserter: 13,
  linkEntrance: 14,
  linkExit: 15,
} as const);
