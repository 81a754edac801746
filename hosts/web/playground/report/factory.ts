// What a factory makes, and what holds it back.

import type { Cause, Measurement } from 'beltwork';

import { counted, element, name, rows } from '../dom';
import type { BlueprintWork } from '../storage';
import { choices } from './choices';
import {
  type Actions,
  finding,
  type Findings,
  heading,
  omissions,
  paragraph,
  tilesOf,
  warnings,
} from './pieces';

const MOST_CAUSES = 12;
const TICKS_A_MINUTE = 3600;

export function factoryReport(
  measurement: Measurement,
  itemNames: string[],
  blueprint: BlueprintWork,
  actions: Actions,
): Findings {
  const { steady, ticks, causes } = measurement;
  const minutes = counted(Math.round(ticks / TICKS_A_MINUTE), 'minute');
  const faults = causes.filter((it) => it.cause !== 'surplus');
  const shown = faults.slice(0, MOST_CAUSES);
  const places = shown.map((it) => tilesOf(it.places));
  const spare = causes.filter((it) => it.cause === 'surplus').map((it) => it.item);
  const views = [
    steady
      ? paragraph('dim', `Measured in the steady state, over ${minutes} of game time.`)
      : paragraph('warning', `It had not settled after ${minutes}, so the rates may be off.`),
    ...warnings(measurement),
    heading('What it makes'),
    products(measurement),
    heading('What holds it back'),
    faults.length === 0 &&
      (measurement.warnings.length === 0
        ? paragraph('good', 'Nothing holds it back.')
        : paragraph('dim', 'Nothing in what was simulated. See the warnings above.')),
    ...shown.map((cause, index) =>
      finding(index + 1, places[index] ?? [], actions, paragraph('', cause.text), loss(cause)),
    ),
    faults.length > shown.length &&
      paragraph('dim', `There are ${counted(faults.length - shown.length, 'lesser cause')} too.`),
    spare.length > 0 && paragraph('dim', `It could make more than it uses of ${spare.join(', ')}.`),
    heading('What it takes in'),
    table(['Item', 'a second', 'a minute'], Object.entries(measurement.supplied).map(flow)),
    heading('Inputs and research'),
    choices(measurement.inputs, itemNames, blueprint, actions),
    ...omissions(measurement),
  ];
  return { views, places };
}

/** The products come first, and then what is made and used inside. */
function products({ made, could_make, could_use }: Measurement): HTMLElement {
  const [limits, used] = [new Map(Object.entries(could_make)), new Set(Object.keys(could_use))];
  const items = Object.entries(made).sort((a, b) => +used.has(a[0]) - +used.has(b[0]));
  const row = ([item, rate]: [string, number]): (Node | string)[] => {
    const share = Math.min(100, Math.round((100 * rate) / (limits.get(item) ?? rate)));
    const className = share >= 98 ? 'good' : share >= 75 ? 'warning' : 'bad';
    return [...flow([item, rate]), element('span', { className }, `${share}%`)];
  };
  return table(['Item', 'a second', 'a minute', 'of capacity'], items.map(row));
}

function flow([item, rate]: [string, number]): (Node | string)[] {
  return [name(item), rate.toFixed(rate > 0 && rate < 0.1 ? 4 : 2), (60 * rate).toFixed(1)];
}

function table(headings: string[], body: (Node | string)[][]): HTMLElement {
  return body.length ? element('table', {}, ...rows(headings, body)) : paragraph('dim', 'Nothing.');
}

function loss({ idle_machines, recipes }: Cause): HTMLElement {
  const named = recipes.slice(0, 4).join(', ') + (recipes.length > 4 ? ' and others' : '');
  return paragraph(
    'dim',
    `It costs the work of ${idle_machines.toFixed(1)} machines for ${named}.`,
  );
}
