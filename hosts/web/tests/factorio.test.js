// Blueprints in the playground.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { BALANCER, book, changed, CIRCUITS, packed } from './blueprints.js';
import { MARK, visit } from './visitor.js';

test('a pasted factory runs, with what it makes and its slow places marked', async (t) => {
  const visitor = await visit(t);
  assert.equal((await visitor.picture()).count(MARK), 0);
  await visitor.pastes(`My circuits:\r\n${packed(CIRCUITS)}\r\n`);
  await visitor.sees('#report', /electronic-circuit 2\.71 162\.\d 90%/);
  await visitor.sees(
    '.cause',
    /^1 The inserters at \[2, 5\], \[6, 5\] are too slow for copper-cable/,
  );
  assert.ok((await visitor.picture()).count(MARK) > 300);
  const { x, y } = await visitor.page.locator('#pins .pin').first().boundingBox();
  assert.equal(await visitor.inspects([x - 5, y + 25]), 'Inserter at 2, 5');
  assert.ok((await visitor.number('#items')) > 0);
});

test('research and inputs can be changed, and a bad one changes nothing', async (t) => {
  const visitor = await visit(t);
  const { page } = visitor;
  await visitor.presses('Factorio blueprint');
  await page.getByLabel('The blueprint string').fill(packed(CIRCUITS));
  await visitor.presses('Run it');
  await page.getByLabel('Inserter capacity research').selectOption('0');
  await visitor.presses('Run again');
  await visitor.sees('#report', /electronic-circuit 1\.\d\d /);

  await page.getByLabel('[0, 10] left lane').fill('iron-plat');
  await visitor.presses('Run again');
  await visitor.sees('#message', /did you mean `iron-plate`/);
  assert.match(await visitor.text('#report'), /electronic-circuit 1\.\d\d /);

  await page.getByLabel('[0, 10] left lane').fill('coal');
  await page.getByLabel('[0, 10] right lane').fill('');
  await visitor.presses('Run again');
  await visitor.sees('#report', /electronic-circuit 0\.00 .* Nothing brings iron-plate/);
  await visitor.isSafe();
  await page.reload();
  await visitor.sees('#report', /Nothing brings iron-plate .* as you chose/);
  assert.equal(await page.getByLabel('Inserter capacity research').inputValue(), '0');
});

test('a dropped book lists its pages, and a balancer gets its verdicts', async (t) => {
  const visitor = await visit(t);
  await visitor.drops('book.txt', packed(book(CIRCUITS, book(BALANCER))));
  await visitor.sees('#pages', /Green circuits \d+ entities Notes \(book\) 4 to 4 balancer/);
  await visitor.presses(/^4 to 4 balancer/);
  await visitor.sees('#report', /✓ Output balanced .* ✓ Input balanced .* ✓ Full throughput/);
  await visitor.sees('.cause', /Throughput limited From inputs .* the flow is 15\.00 of 30/);
  assert.equal(await visitor.text('#pins .pin'), '1 1 1 1');

  await visitor.page.getByLabel('Judge each lane by itself').check();
  await visitor.sees('#report', /Not output balanced/);
  await visitor.presses('Other pages');
  await visitor.presses(/^Green circuits/);
  await visitor.sees('#report', /electronic-circuit 2\.71/);
});

test('a long measurement shows progress while the world runs, and can be cancelled', async (t) => {
  const visitor = await visit(t);
  const copies = Array.from({ length: 900 }, (_, n) =>
    CIRCUITS.blueprint.entities.map(({ position: { x, y }, ...rest }) => {
      return { ...rest, position: { x: x + 16 * (n % 30), y: y + 16 * Math.floor(n / 30) } };
    }),
  );
  const entities = copies.flat().map((it, index) => ({ ...it, entity_number: index + 1 }));
  await visitor.outruns('analyse', async () => {
    await visitor.pastes(packed(changed(CIRCUITS, { entities })));
    const bar = visitor.page.locator('#report progress');
    await visitor.until('progress', () => bar.evaluate((it) => it.value > 0));
    await visitor.settles();
    const tick = await visitor.number('#tick');
    await visitor.until('a tick', async () => (await visitor.number('#tick')) > tick);
    await visitor.presses('Cancel');
  });
  await visitor.sees('#report', /It has not been measured.* Inserter capacity research/);
});

test("a pasted blueprint has been running a while, and its report is in the page's words", async (t) => {
  const visitor = await visit(t);
  const crusher = { entity_number: 99, name: 'crusher', position: { x: 20, y: 0.5 } };
  const entities = [...CIRCUITS.blueprint.entities, crusher];
  const label = '[item=copper-cable][color=red]Wire[/color]';
  await visitor.pastes(packed(changed(CIRCUITS, { label, entities })));
  await visitor.sees('#title', /^copper-cable Wire$/);
  await visitor.sees('#report', /give the game data below.* What it makes/);
  assert.ok((await visitor.number('#items')) > 150);

  await visitor.page.getByLabel('Also empty').fill('[0, 10]');
  await visitor.presses('Run again');
  await visitor.until('the new report', () =>
    visitor.page.getByLabel('Also empty').evaluate((it) => it.defaultValue === '[0, 10]'),
  );
  await visitor.pastes('https://example.com/view?id=1');
  await visitor.sees('#message', /this is no blueprint/);
});

test('text from a blueprint or a file stays text', async (t) => {
  const visitor = await visit(t);
  const markup = '<img src=x onerror="document.title=1"><b id=planted>';
  const stranger = { entity_number: 99, name: markup, position: { x: 20.5, y: 0.5 } };
  const entities = [...CIRCUITS.blueprint.entities, stranger];
  const isShown = (selector) =>
    visitor.until(selector, async () => (await visitor.text(selector)).includes(markup));

  await visitor.pastes(packed(book(changed(CIRCUITS, { label: markup, entities }))));
  await isShown('#pages');
  await visitor.presses(/^<img/);
  await visitor.page.getByText('Not simulated').click();
  for (const selector of ['#title', '#report h2', '#report details']) await isShown(selector);
  await visitor.drops(markup, 'map = "?"');
  await isShown('#message');
  await visitor.drops(
    'a.toml',
    `map = "A"\nlegend.A = { part = "source", facing = "east", item = '${markup}' }`,
  );
  await visitor.sees('#title', /^a$/);
  await visitor.inspects([600, 350]);
  await isShown('#card');
  await visitor.presses('Gallery');
  await isShown('#shelves');
  assert.equal(await visitor.page.locator('#planted, img[src=x]').count(), 0);
  assert.equal(await visitor.page.title(), 'Beltwork playground');
});
