// Measuring and judging blueprints.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import init, { Blueprint, World } from 'beltwork';

import { BALANCER, book, CIRCUITS, packed } from './blueprints.js';

await init();

const circuits = (options) => Blueprint.parse(packed(CIRCUITS), options);

test('a factory is measured, with what holds it back', () => {
  const blueprint = circuits();
  const { made, causes, steady } = blueprint.measure();
  assert.deepEqual(
    [blueprint.label, blueprint.hasMachines, steady],
    ['Green circuits', true, true],
  );
  assert.equal(made['electronic-circuit'].toFixed(2), '2.71');
  assert.deepEqual(
    [causes[0].cause, causes[0].places],
    [
      'inserter-too-slow',
      [
        { x: 2, y: 5 },
        { x: 6, y: 5 },
      ],
    ],
  );
});

test('research and inputs change what it makes', () => {
  const made = (options) => circuits(options).measure().made['electronic-circuit'];
  assert.ok(made({ research: 0 }) < 0.7 * made({}));
  assert.equal(made({ feeds: [{ at: [0, 10], lanes: ['coal', null] }] }), 0);
});

test('its world is that of its scenario file', () => {
  const worlds = [circuits().toWorld(), World.fromScenario(circuits().toScenario())];
  for (const world of worlds) world.step(900);
  assert.equal(worlds[0].hash(), worlds[1].hash());
  assert.ok(worlds[0].stats().consumed > 0);
});

test('a balancer gets its verdicts', () => {
  const balance = Blueprint.parse(JSON.stringify(BALANCER)).balance();
  const { inputs, output_balanced, input_balanced, throughput_unlimited, explanations } = balance;
  assert.deepEqual(
    [inputs, output_balanced, input_balanced, throughput_unlimited],
    [4, true, true, false],
  );
  assert.match(explanations.throughput_unlimited, /the flow is 15.00 of 30/);
});

test('a book lists its pages, and needs one to be chosen', () => {
  const file = packed(book(BALANCER, book(CIRCUITS)));
  const pages = Blueprint.pages(file).map((it) => [it.page, it.sort]);
  assert.deepEqual(pages, [
    ['0', 'blueprint'],
    ['1', 'book'],
    ['1/0', 'blueprint'],
  ]);
  assert.equal(Blueprint.parse(file, { page: '1/0' }).label, 'Green circuits');
  assert.throws(() => Blueprint.parse(file), /book/);
  assert.equal(Blueprint.pages(packed(CIRCUITS)), null);
  assert.deepEqual([file, 'map = ">"'].map(Blueprint.isBlueprint), [true, false]);
  assert.ok(Blueprint.isBlueprint(`${'A long title. '.repeat(200)}\n${file}`));
});

test('a callback is told of progress, and stops a measurement by throwing', () => {
  const [blueprint, told] = [circuits(), []];
  const onProgress = (done, most) => {
    told.push(done < most);
    throw new RangeError('enough');
  };
  assert.throws(() => blueprint.measure({ onProgress }), RangeError);
  assert.deepEqual([told, blueprint.measure({ minutes: 1 }).ticks > 0], [[true], true]);
});

test('bad input and bad options are exceptions that name the cause', () => {
  assert.throws(() => Blueprint.parse(packed(CIRCUITS).slice(0, 90)), /cut short/);
  for (const [options, message] of [
    [{ research: 8 }, /`research` must be a whole number from 0 to 7/],
    [{ research: NaN }, /`research` must be a whole number/],
    [{ belt_stack: 1.5 }, /`belt_stack` must be a whole number/],
    [{ reserch: 1 }, /unknown field `reserch`/],
    [{ page: 'x' }, /`page`/],
    [{ data: '{' }, /^game data: /],
    [{ feeds: [{ at: [0, 0], lanes: ['coper-plate', null] }] }, /did you mean `copper-plate`/],
  ]) {
    assert.throws(() => circuits(options).toWorld(), { message });
  }
});
