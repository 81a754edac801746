// Work in the playground is not lost.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';

import init, { World } from 'beltwork';

import { CIRCUITS, packed } from './blueprints.js';
import { visit, Visitor } from './visitor.js';

await init();

const SPOT = [500, 300];

/** Builds a part, and waits until the browser has stored that. */
async function builds(visitor, tool, spot = SPOT) {
  await visitor.presses(tool);
  await visitor.drags([spot]);
  await visitor.presses('Move');
  await visitor.isSafe();
}

async function builder(t) {
  const visitor = await visit(t);
  await visitor.opens('Two lanes');
  await builds(visitor, 'Storage');
  return visitor;
}

test('work survives a reload, and the opening of something else', async (t) => {
  const visitor = await builder(t);
  const title = await visitor.inspects(SPOT);
  assert.match(title, /^Storage at/);
  await visitor.page.reload();
  await visitor.sees('#title', /Two lanes/);
  assert.equal(await visitor.inspects(SPOT), title);

  await visitor.opens('Gear works');
  await visitor.isSafe();
  await visitor.page.reload();
  await visitor.sees('#title', /Gear works/);
  await visitor.presses('Gallery');
  await visitor.presses(/^Two lanes Edited/);
  await visitor.sees('#title', /Two lanes/);
  assert.equal(await visitor.inspects(SPOT), title);
});

test('an edit that the page has not yet heard of is not lost', async (t) => {
  const visitor = await visit(t);
  await visitor.opens('Two lanes');
  await visitor.presses('Storage');
  await visitor.isSafe();
  await visitor.outruns('handle', async () => {
    await visitor.drags([SPOT]);
    assert.equal(await visitor.mayLeave(), false);
    await visitor.awaits('open', () => visitor.drops('other.toml', 'map = ">"'));
    assert.equal(await visitor.text('#title'), 'Two lanes');
  });
  await visitor.sees('#title', /^other$/);
  await visitor.presses('Gallery');
  await visitor.presses(/^Two lanes Edited/);
  await visitor.sees('#title', /Two lanes/);
  assert.match(await visitor.inspects(SPOT), /^Storage at/);
});

test('the gallery lists an edit that the page had not yet heard of', async (t) => {
  const visitor = await visit(t);
  await visitor.opens('Two lanes');
  await visitor.presses('Storage');
  await visitor.outruns('handle', async () => {
    await visitor.drags([SPOT]);
    await visitor.presses('Gallery');
    await visitor.settles();
  });
  await visitor.sees('#shelves', /^Your work Two lanes Edited/);
});

test('choosing the world that is shown leaves it as it is, with its undo', async (t) => {
  const visitor = await builder(t);
  await visitor.presses('Gallery');
  await visitor.presses(/^Two lanes Edited/);
  await visitor.until('the opening to end', async () => (await visitor.text('#progress')) === '');
  assert.match(await visitor.inspects(SPOT), /^Storage at/);
  await visitor.presses('Undo');
  assert.equal(await visitor.inspects(SPOT), '');
});

test('a world that has stopped with an error can be chosen again', async (t) => {
  const visitor = await builder(t);
  await visitor.page.evaluate(() => {
    const gl = WebGL2RenderingContext.prototype;
    const { clear } = gl;
    gl.clear = () => {
      gl.clear = clear;
      throw new Error('one bad frame');
    };
  });
  await visitor.sees('#message', /The world has stopped/);
  await visitor.presses('Gallery');
  await visitor.presses(/^Two lanes Edited/);
  await visitor.settles();
  assert.match(await visitor.inspects(SPOT), /^Storage at/);
});

test('a saved file is a save of the engine, and opens in another browser', async (t) => {
  const visitor = await builder(t);
  const [download] = await Promise.all([
    visitor.page.waitForEvent('download'),
    visitor.presses('Save to a file'),
  ]);
  const [name, buffer] = [download.suggestedFilename(), readFileSync(await download.path())];
  assert.equal(name, 'two-lanes.save');
  assert.deepEqual(
    World.load(buffer)
      .parts()
      .map((it) => it.part),
    ['storage'],
  );

  const other = await visit(t);
  const [chooser] = await Promise.all([
    other.page.waitForEvent('filechooser'),
    other.presses('Open a file'),
  ]);
  await chooser.setFiles({ name, buffer, mimeType: 'application/octet-stream' });
  await other.sees('#title', /^two-lanes$/);
  assert.match(await other.inspects([580, 330]), /^Storage at/);
});

test('bad or oversized input gets a message, and leaves the world and its undo', async (t) => {
  const visitor = await builder(t);
  const bomb = `0${deflateSync(Buffer.alloc(80 << 20, ' ')).toString('base64')}`;
  for (const [give, message] of [
    [() => visitor.pastes(packed(CIRCUITS).slice(0, 200)), /cut short; copy all of it again/],
    [() => visitor.pastes(bomb), /unpacks to more than 64 MiB/],
    [() => visitor.pastes('Hello there'), /the pasted text: this is no blueprint/],
    [() => visitor.drops('mill.toml', 'map = ">?"'), /mill.toml:1:9: `\?` is not in the legend/],
    [() => visitor.drops('a.save', World.create().save().slice(0, 30)), /cannot load this save/],
    [() => visitor.drops('empty.txt', 0), /the file is empty/],
    [() => visitor.drops('film.mp4', 257 << 20), /files of at most 256 MiB/],
  ]) {
    await give();
    await visitor.sees('#message', message);
  }
  await visitor.presses('Dismiss');
  assert.match(await visitor.inspects(SPOT), /^Storage at/);
  await visitor.presses('Undo');
  assert.equal(await visitor.inspects(SPOT), '');
});

test('two tabs that edit one world each keep their own', async (t) => {
  const first = await builder(t);
  const second = await Visitor.at(first.page.context(), first.page.url());
  await builds(second, 'Sink', [700, 300]);
  await builds(first, 'Source', [700, 300]);
  await first.presses('Gallery');
  await first.sees('#shelves', /^Your work (Two lanes Edited .*? Delete ){2}Small/);
});

test('a browser that stores nothing says so, and asks before edits are lost', async (t) => {
  const before = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Storage is switched off', 'SecurityError');
    };
  };
  const visitor = await visit(t, { before });
  await visitor.presses('Sink');
  await visitor.drags([[60, 300]]);
  await visitor.sees('#message', /did not store your work. Use Save/);
  const [question] = await Promise.all([
    visitor.page.waitForEvent('dialog'),
    visitor.pastes(packed(CIRCUITS)),
  ]);
  assert.match(question.message(), /lose them/);
  await question.dismiss();
  assert.match(await visitor.inspects([60, 300]), /^Sink at/);

  // A file holds the edit that came just before it.
  await visitor.outruns('frame', async () => {
    await visitor.drags([[60, 400]]);
    await Promise.all([visitor.page.waitForEvent('download'), visitor.presses('Save to a file')]);
  });
  await visitor.settles();
  await visitor.isSafe();
});
