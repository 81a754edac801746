// Races the package under Node against one thread of the command line, whose path it is given.

import { execFileSync } from 'node:child_process';

import init, { type Factory, World } from 'beltwork';

const WARM_UP = 600;
const TICKS = 1500;

const [beltwork = '', save = '', rounds = ''] = process.argv.slice(2);

interface Run {
  microseconds: number;
  hash: string;
}

function native(...args: string[]): Run {
  const json = execFileSync(beltwork, ['run', ...args, '--threads', '1', '--json'], {
    encoding: 'utf8',
  });
  const { tick_us, hash } = JSON.parse(json) as { tick_us: { mean: number }; hash: string };
  return { microseconds: tick_us.mean, hash };
}

function wasm(start: World): Run {
  const world = World.load(start.save());
  const before = performance.now();
  world.step(TICKS);
  const run = { microseconds: (1000 * (performance.now() - before)) / TICKS, hash: world.hash() };
  world.free();
  return run;
}

function median(values: number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1] ?? NaN;
}

await init();
console.log('| factory | native | wasm | wasm ÷ native |\n|---|--:|--:|--:|');
for (const factory of ['rows', 'mesh', 'megabase'] satisfies Factory[]) {
  native(factory, '--ticks', `${WARM_UP}`, '--save', save);
  const start = World.generate(factory);
  start.step(WARM_UP);
  const pairs = Array.from({ length: Number(rounds) }, () => {
    const [one, other] = [native(save, '--ticks', `${TICKS}`), wasm(start)];
    if (one.hash !== other.hash) throw new Error(`${factory} came to another hash in wasm`);
    return [one.microseconds, other.microseconds] as const;
  });
  start.free();
  const times = ([0, 1] as const).map((side) => median(pairs.map((it) => it[side])).toFixed(0));
  const ratio = median(pairs.map(([one, other]) => other / one));
  console.log(`| \`${factory}\` | ${times.join(' | ')} | ${ratio.toFixed(2)} |`);
}
