// What the reports on a factory and on a balancer share.

import type { Balance, Measurement, Position, Tile } from 'beltwork';

import { button, count, element, name } from '../dom';
import type { BlueprintWork } from '../storage';

/** The longest that a list is shown. */
export const MOST_ROWS = 100;

/** What a report can ask of the page. */
export interface Actions {
  focus(tiles: Tile[]): void;
  /** Imports the blueprint again, with other choices. */
  rerun(changed: BlueprintWork): void;
}

/** A report, and the tiles of each of its numbered findings. */
export interface Findings {
  views: (HTMLElement | false)[];
  places: Tile[][];
}

export function tilesOf(positions: Position[]): Tile[] {
  return positions.map(({ x, y }) => [x, y]);
}

export function placeName({ x, y, lane }: Position): string {
  return `[${x}, ${y}]${lane ? ` ${lane}` : ''}`;
}

export function heading(text: string): HTMLElement {
  return element('h3', {}, text);
}

export function paragraph(className: string, text: string): HTMLElement {
  return element('p', { className }, text);
}

/** With its number as on the map. A click shows its places. */
export function finding(
  number: number,
  tiles: Tile[],
  actions: Actions,
  ...lines: HTMLElement[]
): HTMLElement {
  const show = (): void => {
    actions.focus(tiles);
  };
  const pin = element('span', { className: 'pin' }, String(number));
  const view = button(show, pin, element('div', {}, ...lines));
  return Object.assign(view, { className: 'cause', title: 'Show on the map' });
}

/** The engine's messages name the command line's options, which here are fields of a form. */
export function withoutFlags(text: string): string {
  return text
    .replace('use --data', 'give the game data below')
    .replace('--drain X,Y gives it one', 'name it under “Also empty” to give it one')
    .replace(/ \(--[a-z-]+\)/, '');
}

/** They come first in a report, since they may explain all that follows. */
export function warnings(report: Measurement | Balance): HTMLElement[] {
  return report.warnings.slice(0, MOST_ROWS).map((it) => paragraph('warning', withoutFlags(it)));
}

/** Where the world that was run differs from the blueprint. */
export function omissions(report: Measurement | Balance): (HTMLElement | false)[] {
  const times = (what: string, number: number) => [`${count(number)} × `, name(what)];
  const leftOut = Object.entries(report.not_simulated).sort((a, b) => b[1] - a[1]);
  return [
    folded(
      'Not simulated',
      leftOut.map((it) => times(...it)),
    ),
    folded(
      'Approximated',
      report.approximated.map((it) => times(it.what, it.count)),
    ),
    'assumed' in report &&
      folded(
        'Assumed',
        report.assumed.map((it) => [withoutFlags(it)]),
      ),
  ];
}

export function folded(title: string, lines: (Node | string)[][]): HTMLElement | false {
  const items = lines.slice(0, MOST_ROWS).map((line) => element('li', {}, ...line));
  const summary = element('summary', {}, `${title} (${count(lines.length)})`);
  return lines.length > 0 && element('details', {}, summary, element('ul', {}, ...items));
}
