// The gallery's worlds.

import type { Factory } from 'beltwork';

import balancer from '../../../scenarios/blueprints/balancer.json';
import circuits from '../../../scenarios/blueprints/circuits.json';
import floors from '../../../scenarios/files/floors.toml';
import gearWorks from '../../../scenarios/files/gear-works.toml';
import spiral from '../../../scenarios/files/spiral.toml';
import timberYard from '../../../scenarios/files/timber-yard.toml';

export type Recipe =
  | { scenario: string }
  | { blueprint: string }
  | { factory: Factory }
  | { model: 'tiles' | 'edges'; lanes: 1 | 2 };

export interface Example {
  title: string;
  about: string;
  recipe: Recipe;
}

export const FIRST: Example = {
  title: 'Timber yard',
  about: 'Logs become chairs, with a part for every tool.',
  recipe: { scenario: timberYard },
};

export const CIRCUITS: Example = {
  title: 'Green circuits',
  about: 'Its ratios are right, but something holds it back.',
  recipe: { blueprint: circuits },
};

/** By the heading of each shelf. */
export const SHELVES: Record<string, Example[]> = {
  'Small factories': [
    FIRST,
    {
      title: 'Gear works',
      about: 'Two lanes, a sorting splitter and inserters.',
      recipe: { scenario: gearWorks },
    },
    { title: 'Two floors', about: 'A lift and a bridge.', recipe: { scenario: floors } },
    {
      title: 'Spiral',
      about: 'Belts along curves in 3D, seen from above. It is only to watch.',
      recipe: { scenario: spiral },
    },
  ],
  'A million items': [
    {
      title: 'Megabase',
      about: 'One connected factory, with every kind of part.',
      recipe: { factory: 'megabase' },
    },
    {
      title: 'Rows of machines',
      about: 'Swinging inserters load and unload them all.',
      recipe: { factory: 'arms' },
    },
    {
      title: 'Splitter mesh',
      about: 'Buses that are mixed every few tiles.',
      recipe: { factory: 'mesh' },
    },
    {
      title: 'Main buses',
      about: 'Two lanes, tunnels and side-loads.',
      recipe: { factory: 'lanes' },
    },
  ],
  'Factorio blueprints': [
    CIRCUITS,
    {
      title: '4 to 4 balancer',
      about: 'Does it balance, and keep its throughput?',
      recipe: { blueprint: balancer },
    },
  ],
  'Start from nothing': [
    { title: 'One lane', about: 'Each belt faces a way.', recipe: { model: 'tiles', lanes: 1 } },
    { title: 'Two lanes', about: 'As in Factorio.', recipe: { model: 'tiles', lanes: 2 } },
    {
      title: 'Laid by edge',
      about: 'The edges between tiles decide where items go.',
      recipe: { model: 'edges', lanes: 1 },
    },
  ],
};

export function exampleCalled(title: string): Example | undefined {
  return Object.values(SHELVES)
    .flat()
    .find((it) => it.title === title);
}
