// The types refuse what the engine would. This is only compiled.

import { type Handle, World } from 'beltwork';

declare const grid: World;
const free: World<Handle> = World.create({ model: 'free-form' });

grid.apply([{ build: [0, 0], as: { part: 'splitter', facing: 'east', prefer_out: 'left' } }]);
free.apply(free.apply([{ place: 1, at: [0, 0, 0], as: { part: 'sink' } }]).undo);

// @ts-expect-error A splitter must face a way.
grid.apply([{ build: [0, 0], as: { part: 'splitter' } }]);
// @ts-expect-error A belt has no rate.
grid.apply([{ build: [0, 0], as: { part: 'belt', facing: 'east', rate: 1 } }]);
// @ts-expect-error A grid has no handles.
grid.part(1);
// @ts-expect-error A free-form world has no tiles.
free.view([0, 0, 1, 1]);
// @ts-expect-error An undo is for its own sort of world.
grid.apply(free.apply([]).undo);
