// A world, as a game uses it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import init, { Figure, layouts, World } from 'beltwork';

import { ROOT } from './browser.js';

await init();

const source = (more) => ({ part: 'source', item: 'iron', facing: 'east', ...more });
const belt = { part: 'belt', facing: 'east' };
const sink = { part: 'sink' };
const iron = { name: 'iron', payload: 0n };

/** A world with these parts in a row from the origin. */
function row(...parts) {
  const world = World.create();
  world.apply(parts.map((part, x) => ({ build: [x, 0], as: part })));
  return world;
}

/** The rows of a view as objects. */
function records(view, { stride, ...columns }) {
  const record = (start) => Object.entries(columns).map(([key, at]) => [key, view[start + at]]);
  return Array.from({ length: view.length / stride }, (_, n) =>
    Object.fromEntries(record(n * stride)),
  );
}

test('a world that is built by commands is the one that a scenario file draws', () => {
  const drawn = World.fromScenario(`map = "A>Z"
    legend.A = { part = "source", item = "iron", facing = "east", rate = 1.5 }
    legend.Z = { part = "sink" }`);
  const built = row(source({ rate: 1.5 }), belt, sink);
  for (const world of [drawn, built]) world.step(600);
  assert.equal(built.hash(), drawn.hash());
  assert.deepEqual(built.deliveries(), { '2,0': { iron: 15 } });
});

test('an edit hands items back, and can be undone and redone', () => {
  const world = row(source(), belt, belt);
  world.step(200);
  const { displaced, changed, undo } = world.apply([{ remove: [2, 0] }]);
  assert.deepEqual(displaced, [{ at: [2, 0], item: iron, count: 4 }]);
  assert.deepEqual(changed, [
    [1, 0],
    [2, 0],
  ]);
  const { undo: redo } = world.apply(undo);
  assert.deepEqual(world.part([2, 0]), { at: [2, 0], part: 'belt', size: [1, 1], facing: 'east' });
  world.apply(redo);
  assert.deepEqual(
    [world.part([2, 0]), world.parts().length, world.bounds()],
    [null, 2, [0, 0, 2, 1]],
  );
});

test('what a sink took stays in the deliveries when it is built over', () => {
  const world = row(source({ count: 3 }), sink);
  world.step(60);
  world.apply([
    { build: [1, 0], as: { part: 'sink', rate: 1 } },
    { build: [0, 0], as: source({ count: 1 }) },
  ]);
  world.step(120);
  assert.deepEqual(world.deliveries(), { '1,0': { iron: 4 } });
});

test('a refused batch names its command, and changes nothing', () => {
  const world = row(belt);
  const before = [world.hash(), world.settings()];
  const good = { build: [5, 5], as: source({ item: 'gold' }) };
  for (const [bad, message] of [
    [{ build: [1, 0], as: { ...belt, speed: 1e9 } }, /^command 1: .*speed.* must be from/],
    [{ build: [1, 0], as: { part: 'blet' } }, /^command 1: .*did you mean `belt`/],
    [{ build: [1, 0], as: { part: 'belt', facng: 'east' } }, /did you mean `facing`/],
    [{ build: [1.5, 0], as: belt }, /^command 1: `build` must be a whole number/],
    [{ build: [NaN, 0], as: belt }, /^command 1: `build` must be a whole number/],
    [{ adjust: [0, 0], as: sink }, /^command 1: /],
    [{ remove: [0, 0], rotate: [0, 0] }, /a command of its own/],
    [{ build: [1, 0], as: { part: 'link-in', facing: 'east', name: 'a' } }, /both ends/],
    [{ build: [1, 0], as: source({ item: new Set(['iron']) }) }, /^command 1: .*plain objects/],
    [null, /^command 1: this must be a plain object/],
  ]) {
    assert.throws(() => world.apply([good, bad]), { message });
    assert.deepEqual([world.hash(), world.settings()], before);
  }
});

test('a bad argument is an exception, after which the world runs on', () => {
  const world = row(belt);
  for (const [call, message] of [
    [() => world.step(-1), /`ticks` must be a whole number/],
    [() => world.step(0.5), /`ticks` must be a whole number/],
    [() => world.part(3), /a tile in this world/],
    [() => world.part(['1', 2]), /a tile in this world/],
    [() => world.view([0, 0, 9]), /`rect` must be/],
    [() => world.view([0, 0, 9, 9], { fraction: 2 }), /`fraction` must be from 0 to 1/],
    [() => world.subscribe(['jam']), /no topic "jam"/],
    [() => world.apply({ remove: [0, 0] }), /an array of commands/],
    [() => world.unusedHandle(), /needs a free-form world/],
    [() => World.create({ lanes: 3 }), /^settings: `lanes` must be a whole number from 1 to 2/],
    [() => World.create({ items: ['a', 'a'] }), /each name once/],
    [
      () => World.fromScenario('map = "?"', 'mill.toml'),
      /^mill.toml:1:8: `\?` is not in the legend/,
    ],
    [() => World.fromScenario(undefined), /a file's text or bytes/],
    [() => World.load(world.save().slice(0, 40)), /cut short/],
    [() => World.generate('rows', { items: 1e9 }), /`items` must be/],
  ]) {
    assert.throws(call, { message });
  }
  world.step(2);
  assert.equal(world.tick, 2);
  world.free();
  assert.throws(() => world.step(), /has been freed/);
});

test('names may be any text, and payloads keep all 64 bits', () => {
  const names = ['__proto__', 'a "b"\n\\\x7f', '歯車😀', 'payload'];
  const items = names.map((name, index) => ({ name, payload: 2n ** 64n - BigInt(index + 1) }));
  const world = row(source({ item: items, count: 4 }), belt);
  world.step(200);
  assert.deepEqual(world.itemsOn([1, 0]), items);
  world.apply([{ build: [2, 0], as: sink }]);
  world.step(200);
  const loaded = World.load(world.save());
  assert.deepEqual(Object.keys(loaded.deliveries()['2,0']).sort(), [...names].sort());
  assert.deepEqual(loaded.settings().items, names);
});

test('a save and a clone go on as the world does', () => {
  const world = World.fromScenario(readFileSync(`${ROOT}/scenarios/files/roadworks.toml`));
  world.step(300);
  const all = [world, World.load(world.save()), world.clone()];
  for (const each of all) each.step(2100);
  assert.deepEqual(
    all.map((it) => it.hash()),
    Array(3).fill('1b17b3f315f09137'),
  );
});

test('what is no save is not loaded as a scenario', () => {
  assert.throws(() => World.load(Buffer.from('map = ">"')), /save: this is no save/);
});

test("a game's own save has numbers for names", () => {
  const save = World.load(readFileSync(`${ROOT}/tests/fixtures/links-2.save`));
  const build = (item) => [
    { build: [900, 900], as: { part: 'belt', facing: 'east' } },
    { put: [900, 900], item },
  ];
  assert.throws(() => save.apply(build('iron')), /has no names/);
  save.apply(build('#7'));
  assert.deepEqual(save.itemsOn([900, 900]), [{ name: '#7', payload: 0n }]);
});

test('views have the columns that their layouts name, and count from their origin', () => {
  const [far, world] = [1_000_000_000, World.create({ items: ['coal', 'iron'] })];
  world.apply([
    { build: [far, 0], as: { part: 'belt', facing: 'south', speed: 3 } },
    { build: [far + 2, 0], as: { part: 'inserter', facing: 'east', swing: 1 } },
    { put: [far, 0], item: { name: 'iron', payload: 0x7_00_00_09 } },
  ]);
  const [rect, options] = [[far, 0, far + 4, 1], { origin: [far, 0] }];
  assert.deepEqual(records(world.view(rect, options), layouts.view), [
    { x: 0.5, y: 0.5, heading: Math.fround(Math.PI / 2), kind: 1, count: 1, payload: 9 },
  ]);
  assert.deepEqual(
    records(world.viewTiles(rect, options), layouts.viewTiles).find((it) => it.x < 1),
    {
      ...{ x: 0.5, y: 0.5, figure: 0, inputs: 1, outputs: 4, linked: 0, speed: 3, power: 1 },
      ...{ width: 1, height: 1, offset_x: 0, offset_y: 0 },
    },
  );
  assert.deepEqual(records(world.viewArms(rect, options), layouts.viewArms), [
    {
      x: 2.5,
      y: 0.5,
      angle: Math.fround(Math.PI),
      reach: 1,
      progress: 0,
      kind: 0,
      count: 0,
      payload: 0,
    },
  ]);
  assert.deepEqual(world.pick([far + 0.5, 0.5], 0.2).at, [far, 0]);
});

test("a view is the caller's own, and uses the array that it is given if that has room", () => {
  const world = row(source(), belt, belt);
  world.step(200);
  const [large, small] = [new Float32Array(100), new Float32Array(3)];
  const views = [large, small].map((into) => world.view([0, 0, 9, 9], { into }));
  assert.deepEqual(
    [views[0].buffer === large.buffer, views[1].buffer === small.buffer],
    [true, false],
  );
  World.generate('rows', { items: 200_000 }).free();
  assert.deepEqual([views[1].length, views[1]], [8 * layouts.view.stride, views[0]]);
});

test('a queue is followed to its cause, and a machine says what it lacks', () => {
  const press = {
    part: 'assembler',
    facing: 'east',
    needs: { iron: 1, coal: 1 },
    makes: { steel: 1 },
    seconds: 1,
  };
  const world = row(source({ power: 'mine' }), belt, press);
  world.subscribe(['jams']);
  world.step(1200);
  assert.deepEqual(world.whyStuck([1, 0]), { at: [2, 0], reason: 'machine-full' });
  const [nowhere, second] = [
    [9, 9],
    [1, 0],
  ];
  assert.deepEqual(world.whyEachStuck([nowhere, second]), [null, world.whyStuck(second)]);
  assert.deepEqual(world.activity([2, 0]), { status: 'short-of', item: 'coal', progress: 0 });
  const [{ tick, ...jam }] = world.takeEvents();
  assert.deepEqual(jam, { what: 'jammed', at: [1, 0], heading: 'east', lane: null });
  assert.ok(tick > 0 && tick < 1200);
  world.apply([{ power: 'mine', level: 0.25 }]);
  assert.deepEqual([world.power('mine'), world.power('other')], [0.25, 1]);
});

test('events, meters and production tell what happened', () => {
  const saw = { part: 'machine', facing: 'east', transforms: [{ become: 'gear' }], tag: 3 };
  const shop = { part: 'machine', facing: 'east', transforms: { sell: 5 } };
  const world = row(source({ count: 2 }), belt, saw, shop);
  world.apply([{ meter: [1, 0] }]);
  world.subscribe(['crafted', 'sold', 'production']);
  world.step(300);
  const told = world
    .takeEvents()
    .map(({ what, item, count, price }) => [what, item.name, count ?? price]);
  assert.deepEqual(told.sort(), [
    ...Array(2).fill(['crafted', 'gear', 1]),
    ...Array(2).fill(['sold', 'gear', 5]),
  ]);
  assert.deepEqual(world.production(3), { iron: { made: 0, used: 2 }, gear: { made: 2, used: 0 } });
  assert.deepEqual([world.meter([1, 0]), world.meter([0, 0]), world.stats().sold], [2, null, 10]);
});

test('a port takes what it is granted, and gives what it is sent', () => {
  const world = row(source(), { part: 'port', facing: 'east' }, sink);
  const batch = [
    { grant: [1, 0], count: 2 },
    { send: [1, 0], item: 'gear', count: 3 },
    { send: [9, 9], item: 'gear' },
  ];
  assert.deepEqual(world.apply(batch).no_effect, [2]);
  assert.deepEqual(world.port([1, 0]), { credit: 2, backlog: 3 });
  world.step(60);
  assert.deepEqual(
    world.takeArrivals().map(({ at, item }) => [at, item]),
    Array(2).fill([[1, 0], iron]),
  );
  assert.deepEqual(world.deliveries(), { '2,0': { gear: 3 } });
});

test('the ends of a link are paired by name, and its items are seen in 3D', () => {
  const world = row(
    source(),
    { part: 'link-in', facing: 'east', name: 'bridge', via: [[2, 0, 3]] },
    sink,
    sink,
    sink,
    { part: 'link-out', facing: 'east', name: 'bridge' },
    sink,
  );
  const { no_effect } = world.apply([{ put: [50, 50], item: 'iron' }]);
  world.step(600);
  const heights = records(world.view3d([0, -1, 0, 9, 2, 9]), layouts.view3d).map((it) => it.z);
  assert.ok(Math.max(...heights) > 2.5 && world.deliveries()['6,0'].iron > 0);
  assert.deepEqual(no_effect, [0]);
});

test('belts can be laid by edge', () => {
  const world = World.create({ model: 'edges' });
  world.apply([
    ...[source({ facing: undefined, count: 2 }), { part: 'belt' }, sink].map((as, y) => ({
      build: [0, y],
      as,
    })),
    ...[0, 1].map((y) => ({ connect: [0, y], side: 'south' })),
  ]);
  world.step(120);
  assert.deepEqual(world.deliveries(), { '0,2': { iron: 2 } });
});

test('a jam in a free-form world has a belt and no heading', () => {
  const world = World.create({ model: 'free-form' });
  const path = [0, 2].map((x) => [x, 0, 0]);
  world.apply([{ lay: 4, as: { path } }, { fill: 'ore' }]);
  world.subscribe(['jams']);
  world.step(1200);
  const [{ what, at, heading }] = world.takeEvents();
  assert.deepEqual([what, at, heading], ['jammed', 4, null]);
});

test('a free-form world is built by handles, sorted by ports, and cut while it runs', () => {
  const world = World.create({ model: 'free-form' });
  const [mine, sorter, irons, coals, ramp, top, chute, arm] = [0, 1, 2, 3, 4, 5, 6, 7];
  const [start, middle, east, south] = [
    [0, 0, 0],
    [4, 0, 3],
    [8, 0, 3],
    [4, 4, 0],
  ];
  const lay = (handle, from, to, path) => [
    { lay: handle, as: { path } },
    { connect: from, to: handle },
    { connect: handle, to },
  ];
  world.apply([
    { place: mine, at: start, as: { part: 'source', item: ['iron', 'coal'], count: 10 } },
    { place: sorter, at: middle, as: { part: 'connector', filter: { coal: 2 } } },
    { place: irons, at: east, as: sink },
    { place: coals, at: south, as: sink },
    { place: arm, at: [6, 1, 3], as: { part: 'inserter', swing: 1, only: 'gold' } },
    ...lay(ramp, mine, [sorter, 0], [start, middle]),
    ...lay(top, [sorter, 1], irons, [middle, east]),
    ...lay(chute, [sorter, 2], coals, [middle, south]),
    { aim: arm, from: [top, 2], to: irons },
  ]);
  world.step(90);
  const everywhere = [-9, -9, -9, 9, 9, 9];
  assert.equal(world.view3d(everywhere).length, 10 * layouts.view3d.stride);
  assert.equal(records(world.viewArms3d(everywhere), layouts.viewArms3d)[0].hand_x, 6);
  assert.equal(world.pickRay([2, 0, 9], [2, 0, -9], 0.2).at, ramp);
  assert.deepEqual(world.part(top), { at: top, part: 'belt', name: '#5', points: [middle, east] });

  const { undo } = world.apply([{ cut: ramp, at: 2, rest: world.unusedHandle() }]);
  assert.equal(world.parts().length, 9);
  world.apply(undo);
  world.step(600);
  world.apply([{ remove: coals }]);
  assert.deepEqual(world.deliveries(), { '#2': { iron: 5 }, '#3': { coal: 5 } });
  assert.throws(() => row(belt).apply(undo), /another sort/);
});

test("the package has the engine's figures, reasons and statuses", () => {
  const api = readFileSync(`${ROOT}/tests/api/beltwork.txt`, 'utf8');
  const variants = (type) => [
    ...api.matchAll(new RegExp(`^pub ${type}::(\\w)(\\w+)(?: = (\\d+))?`, 'gm')),
  ];
  const figures = variants('Figure').map((it) => [it[1].toLowerCase() + it[2], Number(it[3])]);
  assert.deepEqual({ ...Figure }, Object.fromEntries(figures));

  const types = readFileSync(`${ROOT}/hosts/web/package/results.ts`, 'utf8');
  const words = ['Reason', 'MachineStatus', 'Happening']
    .flatMap(variants)
    .map((it) => (it[1] + it[2].replace(/[A-Z]/g, '-$&')).toLowerCase());
  assert.ok(words.length > 20);
  assert.deepEqual(
    words.filter((word) => !types.includes(`'${word}'`)),
    [],
  );
});
