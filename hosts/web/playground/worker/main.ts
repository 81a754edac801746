// All that the engine does is done in a worker, so that the page never waits for it. One worker
// runs the world that is shown. Each long job gets another, which is ended to cancel the job.

import init, {
  type Balance,
  Blueprint,
  type Measurement,
  type OnProgress,
  type Page,
  type Rect,
  type Tile,
} from 'beltwork';
import {
  atlas,
  constants,
  type Frame,
  type Input,
  type Margins,
  type Sandbox,
} from 'beltwork/sandbox';
import { expose, transfer } from 'comlink';

import {
  type BlueprintSource,
  bytesOf,
  open,
  parse,
  type Screen,
  type Source,
  thumbnail,
  withoutTags,
} from './open';

/** What a blueprint does. The names are those that its inputs could be given. */
export type Analysis = { measurement: Measurement; itemNames: string[] } | { balance: Balance };

/** What has happened on the page since the last frame. */
export interface Turn {
  /** What the keys that are held have done, and any change of size. */
  inputs: Input[];
  seconds: number;
  density: number;
  margins: Margins;
}

/** The pixels across a tool's icon. */
const ICON = 96;

let sandbox: Sandbox | undefined;

function shown(): Sandbox {
  if (!sandbox) throw new Error('no world has been opened');
  return sandbox;
}

const jobs = {
  init,
  constants,
  atlas,
  thumbnail,

  /** The pages if the file is a book, and otherwise which sort of file it is. */
  async identify(
    file: Blob,
    name: string,
    isBlueprint: boolean,
  ): Promise<Page[] | 'blueprint' | 'world'> {
    const bytes = await bytesOf(file);
    if (!isBlueprint && !Blueprint.isBlueprint(bytes)) return 'world';
    const plain = (page: Page): Page => ({ ...page, label: page.label && withoutTags(page.label) });
    return Blueprint.pages(bytes, name)?.map(plain) ?? 'blueprint';
  },

  async analyse(source: BlueprintSource, lanes: boolean, tell: OnProgress): Promise<Analysis> {
    const blueprint = await parse(source);
    if (!blueprint.hasMachines) return { balance: blueprint.balance({ lanes, onProgress: tell }) };
    const measurement = blueprint.measure({ onProgress: tell });
    return { measurement, itemNames: blueprint.itemNames() };
  },

  async open(source: Source, screen: Screen, tell: OnProgress) {
    const { sandbox: opened, ...rest } = await open(source, screen, tell);
    sandbox = opened;
    return rest;
  },

  handle(inputs: Input[]): number {
    return shown().handle(inputs);
  },

  frame({ inputs, seconds, density, margins }: Turn): Frame & { icons?: ImageData } {
    shown().setMargins(margins);
    shown().handle(inputs);
    const frame = { ...shown().frame(seconds, density), icons: shown().newIcons(ICON) };
    return transfer(frame, [frame.quads.buffer]);
  },

  focus(rect: Rect): void {
    shown().focus(rect);
  },

  show(rect: Rect): void {
    shown().show(rect);
  },

  mark(tiles: Tile[]): void {
    shown().mark(tiles);
  },

  save(): Blob {
    return new Blob([shown().save()]);
  },
};

export type Jobs = typeof jobs;

expose(jobs);
