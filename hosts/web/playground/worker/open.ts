// Makes a sandbox of whatever is to be opened.

import { Blueprint, type BlueprintOptions, type OnProgress, type Rect, World } from 'beltwork';
import { constants, type Margins, type Pair, Sandbox } from 'beltwork/sandbox';

import type { Recipe } from '../examples';

/** A blueprint or a book, and what the player has chosen for it. */
export interface BlueprintSource {
  file: Blob;
  options: Omit<BlueprintOptions, 'data'>;
  data?: Blob;
}

export type Source =
  | { example: Recipe }
  // A scenario or a save.
  | { file: Blob; name: string }
  | { blueprint: BlueprintSource };

export interface Screen {
  size: Pair;
  margins: Margins;
}

export interface Opened {
  sandbox: Sandbox;
  label: string | null;
  warnings: string[];
}

/** An example has run for this many ticks when it is first seen, so that its belts are full. */
const WARM_UP = 3600;

/** A pasted blueprint may be far larger, so it runs for five minutes or as long as this allows. */
const PASTED_WARM_UP = { ticks: 18_000, milliseconds: 1500 };

/** How many tiles across a generated factory is shown at first, and how many in a thumbnail. */
const TILES_IN_SIGHT = 72;
const TILES_IN_THUMBNAIL = 30;

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

export async function parse({ file, options, data }: BlueprintSource): Promise<Blueprint> {
  return Blueprint.parse(await bytesOf(file), { ...options, data: data && (await bytesOf(data)) });
}

export async function open(source: Source, screen: Screen, tell: OnProgress): Promise<Opened> {
  if ('example' in source) {
    const tiles = Math.min(TILES_IN_SIGHT, screen.size[0] / 14);
    return { sandbox: exhibit(source.example, screen, { tiles, tell }), label: null, warnings: [] };
  }
  if ('blueprint' in source) {
    const blueprint = await parse(source.blueprint);
    const [world, end] = [blueprint.toWorld(), performance.now() + PASTED_WARM_UP.milliseconds];
    while (world.tick < PASTED_WARM_UP.ticks && performance.now() < end) world.step(60);
    return {
      sandbox: stage(world, screen),
      label: blueprint.label && withoutTags(blueprint.label),
      warnings: [],
    };
  }
  const world = World.fromScenario(await bytesOf(source.file), source.name);
  const warnings = world.takeWarnings();
  return { sandbox: stage(world, screen), label: null, warnings };
}

/** A label without Factorio's rich text, such as `[color=red]`. An icon is replaced by its name. */
export function withoutTags(label: string): string {
  return label
    .replace(/\[(?:(?:color|font)=[^\]]{0,80}|[/.](?:color|font))\]/g, '')
    .replace(/\[[a-z-]{1,20}=(?:[a-z-]{1,20}[/.])?([\w-]{1,80})[^\]]{0,80}\]/g, ' $1 ')
    .replace(/ +/g, ' ')
    .trim();
}

export function thumbnail(recipe: Recipe, size: Pair): ImageData {
  const screen: Screen = { size, margins: { start: [8, 8], end: [8, 8] } };
  const sandbox = exhibit(recipe, screen, { tiles: TILES_IN_THUMBNAIL, items: 30_000 });
  const picture = sandbox.thumbnail(size[1]);
  sandbox.free();
  return picture;
}

function exhibit(
  recipe: Recipe,
  screen: Screen,
  { tiles, items, tell }: { tiles: number; items?: number; tell?: OnProgress },
): Sandbox {
  if ('model' in recipe) {
    return stage(World.create({ ...recipe, items: constants().items }), screen);
  }
  if ('factory' in recipe) {
    const world = World.generate(recipe.factory, { items, onProgress: tell });
    // The whole of it would be a map, in which nothing is seen to move.
    const [west, north] = world.bounds() ?? [0, 0];
    const [width, height] = screen.size;
    const corner: Rect = [west, north, west + tiles, north + (tiles * height) / width];
    const sandbox = stage(world, screen);
    sandbox.show(corner);
    return sandbox;
  }
  const world =
    'scenario' in recipe
      ? World.fromScenario(recipe.scenario)
      : Blueprint.parse(recipe.blueprint).toWorld();
  world.step(WARM_UP);
  return stage(world, screen);
}

function stage(world: World, { size, margins }: Screen): Sandbox {
  const save = world.save();
  world.free();
  return new Sandbox(save, size, margins);
}
