// The form in which a player says what a blueprint does not record.

import type { BlueprintOptions, Supply, Tile } from 'beltwork';

import { button, counted, dim, element } from '../dom';
import type { BlueprintWork } from '../storage';
import { type Actions, MOST_ROWS, paragraph, placeName } from './pieces';

type Feed = NonNullable<BlueprintOptions['feeds']>[number];

const BASES: Record<Supply['basis'], string> = {
  given: 'as you chose',
  label: 'as labelled',
  needed: 'as the machines need',
  guessed: 'a guess',
};

export function choices(
  supplies: Supply[],
  itemNames: string[],
  blueprint: BlueprintWork,
  actions: Actions,
): HTMLFormElement {
  const { source } = blueprint;
  const research = select(0, 7, source.options.research ?? 7);
  const stack = select(1, 4, source.options.belt_stack ?? 4);
  const data = element('input', { type: 'file', accept: '.json' });
  const drains = element('input', {
    defaultValue: source.options.drains?.map((tile) => `[${tile.join(', ')}]`).join(' ') ?? '',
    placeholder: '[3, 4] [7, 4]',
    pattern: String.raw`\s*(\[-?\d+, ?-?\d+\][ ,]*)*`,
    title: 'The tiles of belts or chests, each as [x, y]',
  });
  // A guess is what a player is likeliest to correct.
  const ordered = [...supplies].sort((a, b) => +(b.basis === 'guessed') - +(a.basis === 'guessed'));
  const inputs = ordered.slice(0, MOST_ROWS).map((supply) => supplyRow(supply, actions));
  const rerun = (feeds: readonly Feed[]): void => {
    const options = {
      ...source.options,
      feeds,
      drains: [...drains.value.matchAll(/(-?\d+), ?(-?\d+)/g)].map(([, x, y]): Tile => [
        Number(x),
        Number(y),
      ]),
      research: +research.value,
      belt_stack: +stack.value,
    };
    const changed = { ...source, options, data: data.files?.[0] ?? source.data };
    actions.rerun({ source: changed, lanes: blueprint.lanes });
  };
  const given = source.options.feeds ?? [];
  const forget = (): void => {
    rerun([]);
  };

  const form = element(
    'form',
    {},
    ...inputs.map((it) => it.view),
    ordered.length > MOST_ROWS &&
      paragraph('dim', `It has ${counted(ordered.length - MOST_ROWS, 'more input')}.`),
    element('label', {}, 'Inserter capacity research', research),
    element('label', {}, 'Stack size on belts (Space Age)', stack),
    element('label', {}, 'Also empty', drains),
    element('label', {}, source.data ? 'Other game data' : 'Game data', data),
    paragraph(
      'dim',
      'Space Age and mods need the data-raw-dump.json that factorio --dump-data writes.',
    ),
    element(
      'p',
      { className: 'buttons' },
      element('button', { className: 'primary' }, 'Run again'),
      given.length > 0 && button(forget, 'Work out the inputs anew'),
    ),
    element(
      'datalist',
      { id: 'item-names' },
      ...itemNames.map((value) => element('option', { value })),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const changed = inputs.flatMap((it) => it.change() ?? []);
    // An input that is not named is still worked out, so only those that were changed are added.
    rerun([...new Map([...given, ...changed].map((it) => [it.at.join(), it])).values()]);
  };
  return form;
}

function supplyRow(supply: Supply, actions: Actions): { view: HTMLElement; change(): Feed | null } {
  const [at, place] = [[supply.x, supply.y] as const, placeName(supply)];
  const labels = {
    belt: ['left lane', 'right lane'],
    chest: ['item', 'second item'],
    drills: ['ore'],
  };
  const fields = labels[supply.origin].map((label, index) => {
    const defaultValue = supply.items[index] ?? '';
    const ariaLabel = `${place} ${label}`;
    const field = element('input', {
      defaultValue,
      placeholder: label,
      ariaLabel,
      spellcheck: false,
    });
    field.setAttribute('list', 'item-names');
    return field;
  });
  const show = (): void => {
    actions.focus([at]);
  };
  const className = supply.basis === 'guessed' ? 'warning' : 'dim';
  const basis = element('span', { className }, BASES[supply.basis]);
  const title = button(show, place, dim(`${supply.origin},`), basis);
  return {
    view: element('div', { className: 'supply' }, title, ...fields),
    change() {
      if (fields.every((it) => it.value === it.defaultValue)) return null;
      const [left = null, right = left] = fields.map((it) => it.value.trim() || null);
      return { at, lanes: [left, right] };
    },
  };
}

function select(least: number, most: number, chosen: number): HTMLSelectElement {
  const numbers = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  const option = (number: number) =>
    element('option', { selected: number === chosen }, `${number}`);
  return element('select', {}, ...numbers.map(option));
}
