// Watching and building in the playground, with a mouse and by touch.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import init, { World } from 'beltwork';

import { GROUND, RUBBER, SINK, SITE, SOURCE, visit } from './visitor.js';

const [START, MIDDLE, END] = [
  [300, 300],
  [500, 300],
  [700, 300],
];

test('it opens from a disk on a running factory, which stands still when paused', async (t) => {
  const visitor = await visit(t, { url: pathToFileURL(join(SITE, 'index.html')).href });
  const first = await visitor.picture();
  for (const colour of [GROUND, SOURCE, SINK, RUBBER]) assert.ok(first.count(colour) > 200);
  assert.ok((await visitor.picture()).differences(first) > 1000);
  await visitor.sees('#figures', /items 2\d\d drawn \d+ tick [\d.]+ [µm]s frame [\d.]+ ms/);

  await visitor.page.keyboard.press('Space');
  const [paused, tick] = [await visitor.picture(), await visitor.number('#tick')];
  assert.equal((await visitor.picture()).differences(paused), 0);
  await visitor.presses('Run one tick');
  await visitor.settles();
  assert.equal(await visitor.number('#tick'), tick + 1);
});

test('a belt that is dragged from a source to a sink delivers, and can be undone', async (t) => {
  const visitor = await visit(t);
  await visitor.opens('One lane');
  assert.equal((await visitor.picture()).count(SOURCE), 0);
  await visitor.presses('Source');
  await visitor.presses(/^makes log/);
  await visitor.sees('#hand', /makes plank/);
  await visitor.drags([START]);
  await visitor.page.keyboard.press('8');
  await visitor.drags([END]);
  await visitor.presses('Belt');
  await visitor.drags([START, END]);
  await visitor.presses('Move');
  await visitor.presses('Faster');
  assert.match(await visitor.inspects(END), /^Sink/);
  await visitor.sees('#card', /Taken \d+ × plank/);
  const built = await visitor.picture();
  assert.ok(built.count(SOURCE) > 100 && built.count(SINK) > 100 && built.count(RUBBER) > 2000);

  await visitor.drags([MIDDLE], 'right');
  assert.equal(await visitor.inspects(MIDDLE), '');
  await visitor.inspects([400, 300]);
  await visitor.sees('#card', /Stuck the belt at .* is a dead end/);
  await visitor.page.keyboard.press('Control+z');
  assert.match(await visitor.inspects(MIDDLE), /^Belt/);
  await visitor.presses('Undo');
  assert.deepEqual([await visitor.inspects(MIDDLE), await visitor.inspects([400, 300])], ['', '']);
  await visitor.presses('Redo');
  assert.match(await visitor.inspects(MIDDLE), /^Belt/);

  await visitor.page.keyboard.press('Control+c');
  await visitor.drags([
    [250, 270],
    [750, 330],
  ]);
  await visitor.page.keyboard.press('Escape');
  await visitor.page.keyboard.press('Control+v');
  await visitor.drags([[500, 450]]);
  await visitor.page.keyboard.press('Escape');
  assert.match(await visitor.inspects([500, 450]), /^Belt/);
});

test('the mouse pans and zooms, and the panels show what is switched on', async (t) => {
  const visitor = await visit(t);
  await visitor.opens('4 to 4 balancer');
  const title = await visitor.inspects([400, 350]);
  assert.notEqual(title, '');
  await visitor.drags([
    [400, 350],
    [250, 250],
  ]);
  assert.equal(await visitor.inspects([250, 250]), title);
  const near = (await visitor.picture()).count(RUBBER);
  await visitor.page.mouse.wheel(0, 300);
  assert.ok((await visitor.picture()).count(RUBBER) < near / 2);
  assert.equal(await visitor.inspects([250, 250]), title);
  await visitor.presses('Production graph');
  await visitor.sees('#graph', /made used \S+ [1-9]/);
});

test('one finger builds, removes and inspects, and two zoom without building', async (t) => {
  const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
  const visitor = await visit(t, phone);
  const { page } = visitor;
  const chromium = await page.context().newCDPSession(page);
  /** Each argument has the places of all fingers at one moment. */
  const touches = async (...moments) => {
    for (const [index, fingers] of [...moments, []].entries()) {
      const type = !fingers.length
        ? 'touchEnd'
        : fingers.length > (moments[index - 1]?.length ?? 0)
          ? 'touchStart'
          : 'touchMove';
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await chromium.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
  };
  const rubber = async () => (await visitor.picture()).count(RUBBER);
  // The browser makes a click of a tap only after the finger has left.
  const taps = async (name) => {
    await page.evaluate(() => {
      globalThis.isClicked = false;
      onclick = () => (globalThis.isClicked = true);
    });
    await page.getByRole('button', { name, exact: true }).tap();
    await visitor.until('a click', () => page.evaluate(() => globalThis.isClicked));
  };
  await visitor.opens('One lane');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

  await taps('Belt');
  await touches([[100, 350]], [[200, 350]], [[280, 350]]);
  const belt = await rubber();
  assert.ok(belt > 500);
  await touches(
    [[170, 350]],
    [
      [170, 350],
      [210, 350],
    ],
    [
      [160, 350],
      [220, 350],
    ],
  );
  assert.ok((await rubber()) > 1.8 * belt);
  await taps('Undo');
  assert.equal(await rubber(), 0);
  await taps('Redo');

  /** The card after a tap with a tool that the page does not yet show as chosen. */
  const tapsWith = async (tool) => {
    await visitor.outruns('frame', async () => {
      await taps(tool);
      await touches([[190, 350]]);
    });
    await visitor.settles();
    return visitor.text('#card');
  };
  assert.match(await tapsWith('Move'), /^Belt at .* tile \d+ of 1\d/);
  assert.equal(await tapsWith('Remove'), '');
  assert.equal(await tapsWith('Move'), '');
});

test('keys that come faster than frames act in their order', async (t) => {
  const visitor = await visit(t);
  const { page } = visitor;
  await visitor.opens('One lane');
  const [download] = await visitor.outruns('frame', async () => {
    await page.keyboard.press('7');
    await page.keyboard.press('Tab');
    await visitor.drags([START]);
    return Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  });
  await init();
  assert.equal(World.load(readFileSync(await download.path())).parts()[0]?.part, 'source');
  await visitor.sees('#hand', /makes plank/);

  // With an empty hand, Tab goes from control to control.
  await visitor.outruns('frame', async () => {
    for (const key of ['Escape', 'Space', 'Tab']) await page.keyboard.press(key);
  });
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), 'Pause');
});

test('an edit can be undone before a frame has shown it', async (t) => {
  const visitor = await visit(t);
  await visitor.opens('One lane');
  await visitor.outruns('frame', async () => {
    await visitor.presses('Sink');
    await visitor.drags([START]);
    await visitor.page.getByRole('button', { name: 'Undo' }).click({ force: true });
  });
  await visitor.presses('Move');
  assert.equal(await visitor.inspects(START), '');
  await visitor.presses('Redo');
  assert.match(await visitor.inspects(START), /^Sink/);
});

test('a million items run, close up and as a map, and the page stays awake', async (t) => {
  const visitor = await visit(t);
  await visitor.presses('Gallery');
  // The old world is still being drawn, and the page answers, while the new one is made.
  await visitor.outruns('open', async () => {
    await visitor.presses(/^Megabase/);
    await visitor.sees('#progress', /Opening Megabase/);
    await visitor.settles();
    await visitor.presses('Cancel');
  });
  assert.deepEqual(
    [await visitor.text('#progress'), await visitor.text('#title')],
    ['', 'Timber yard'],
  );

  await visitor.opens('Megabase');
  await visitor.sees('#figures', /items 1,0\d\d,\d{3} drawn [\d,]{3,} tick [\d.]+ [µm]s/);
  await visitor.presses('Show it all');
  await visitor.sees('#figures', /drawn as a map/);
  await visitor.sees('#legend', /Density of items/);
  const map = await visitor.picture();
  assert.ok(map.colours.length - map.count(GROUND) > 50_000);
});

test('every exhibit of the gallery has its picture', async (t) => {
  const visitor = await visit(t);
  await visitor.presses('Gallery');
  const colours = (canvases) =>
    canvases.map((it) => {
      const { data } = it.getContext('2d').getImageData(0, 0, it.width, it.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  await visitor.until('ten pictures', async () => {
    const all = await visitor.page.locator('.exhibit canvas').evaluateAll(colours);
    return all.filter((it) => it > 100).length === 10;
  });
  await visitor.presses(/^Spiral/);
  await visitor.sees('#title', /Spiral/);
  assert.ok((await visitor.picture()).count(SINK) > 100);
  assert.equal(await visitor.text('#toolbar'), '');
});
