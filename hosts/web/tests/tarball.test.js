// The package as a game gets it: installed from its tarball, outside the checkout.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { BUILT, launch, ROOT, serve } from './browser.js';

const game = mkdtempSync(join(tmpdir(), 'beltwork-game-'));
after(() => rmSync(game, { recursive: true }));

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const write = (name, text) => writeFileSync(join(game, name), text);
const run = (...command) =>
  execFileSync(command[0], command.slice(1), { cwd: game, encoding: 'utf8' });

write('package.json', '{ "type": "module" }');
run('npm', 'install', '--offline', '--silent', '--no-audit', join(BUILT, 'beltwork.tgz'));

// The depots are built by Rust code, with the game's own machines, and have no file.
const pins = read('tests/portability/pins.txt')
  .trim()
  .split('\n')
  .map((line) => line.split(' '))
  .filter(([name]) => !name.endsWith('depot'))
  .map(([name, middle, last, hash]) => {
    const paths = ['scenarios/files', 'tests/portability/scenarios'].map(
      (it) => `${it}/${name}.toml`,
    );
    const file = paths.find((path) => existsSync(join(ROOT, path)));
    return { name, text: file && read(file), ticks: [+middle, last - middle], hash };
  });

/** A module that runs each scenario, through a save in the middle, and gives the hashes to `tell`. */
function player(entry, tell) {
  return `import init, { World } from '${entry}';
    await init();
    ${tell}(${JSON.stringify(pins)}.map(({ name, text, ticks }) => {
      const first = text ? World.fromScenario(text) : World.generate(name, { items: 40000 });
      first.step(ticks[0]);
      const second = World.load(first.save());
      second.step(ticks[1]);
      return second.hash();
    }).join());`;
}

const HASHES = pins.map((it) => it.hash).join();

test('it comes to the pinned hashes in Node', () => {
  assert.ok(pins.length > 20);
  write('pins.js', player('beltwork', 'console.log'));
  assert.equal(run('node', 'pins.js').trim(), HASHES);
});

test('it comes to the pinned hashes in a page and in a worker, with no bundler', async (t) => {
  const entry = '/node_modules/beltwork/index.js';
  write('page.js', player(entry, 'document.body.append'));
  write('worker.js', player(entry, 'postMessage'));
  write('index.html', '<!doctype html><script type="module" src="page.js"></script>');
  const [browser, server] = await Promise.all([launch(), serve(game)]);
  t.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(`${server.url}/index.html`);
  await page.waitForFunction(() => document.body.textContent);
  assert.equal(await page.textContent('body'), HASHES);
  const fromWorker = await page.evaluate(
    () =>
      new Promise((resolve, reject) => {
        const worker = new Worker('worker.js', { type: 'module' });
        [worker.onmessage, worker.onerror] = [(event) => resolve(event.data), reject];
      }),
  );
  assert.equal(fromWorker, HASHES);
});

test('a call before `init` says so', () => {
  write(
    'early.js',
    `import { World } from 'beltwork';
    try { World.create(); } catch (error) { console.log(error.message); }`,
  );
  assert.match(run('node', 'early.js'), /await init\(\)/);
});

test("the manual's examples pass the strict type checker, and print what they say", () => {
  const blocks = ['docs/web.md', 'hosts/web/package/README.md'].map((page) =>
    [...read(page).matchAll(/^```[jt]s\n(.*?)^```/gms)].map((it) => it[1]).join('\n'),
  );
  blocks.forEach((code, index) => write(`manual${index}.ts`, code));
  write('types.ts', read('hosts/web/tests/types.ts'));
  const tsc = join(ROOT, 'hosts/web/node_modules/typescript/bin/tsc');
  const flags = ['--strict', '--module', 'nodenext', '--target', 'es2022'];
  run('node', tsc, ...flags, 'manual0.ts', 'manual1.ts', 'types.ts');
  blocks.forEach((code, index) => {
    const said = [...code.matchAll(/^ *console\.log\(.*\); \/\/ (.*)$/gm)].map((it) => it[1]);
    assert.ok(said.length > 0);
    assert.deepEqual(run('node', `manual${index}.js`).trim().split('\n'), said);
  });
});
