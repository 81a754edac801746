// A balancer's verdicts.

import type { Balance, Position, Tile, Verdict } from 'beltwork';

import { count, counted, element, rows } from '../dom';
import type { BlueprintWork } from '../storage';
import {
  type Actions,
  finding,
  type Findings,
  heading,
  omissions,
  paragraph,
  placeName,
  tilesOf,
  warnings,
} from './pieces';

/** For each: its name if it holds, its name if not, and what it means. */
const VERDICTS: Record<Verdict, [string, string, string]> = {
  output_balanced: ['Output balanced', 'Not output balanced', 'All outputs carry the same.'],
  input_balanced: ['Input balanced', 'Not input balanced', 'All inputs are drawn on alike.'],
  full_throughput: [
    'Full throughput',
    'Short of full throughput',
    'Full belts in give full belts out.',
  ],
  throughput_unlimited: [
    'Throughput unlimited',
    'Throughput limited',
    'Any inputs can fill as many outputs.',
  ],
};

export function balancerReport(
  balance: Balance,
  blueprint: BlueprintWork,
  actions: Actions,
): Findings {
  const places: Tile[][] = [];
  const verdicts = (Object.keys(VERDICTS) as Verdict[]).map((verdict) => {
    const [[yes, no, meaning], trial] = [VERDICTS[verdict], balance.counterexamples[verdict]];
    if (!trial) {
      return element(
        'div',
        {},
        element('b', { className: 'good' }, `✓ ${yes}`),
        paragraph('dim', meaning),
      );
    }
    const tiles = tilesOf([
      ...chosen(balance.input_ports, trial.fed, verdict !== 'input_balanced'),
      ...chosen(balance.output_ports, trial.drained, verdict !== 'output_balanced'),
    ]);
    const why = paragraph('', balance.explanations[verdict] ?? '');
    return finding(places.push(tiles), tiles, actions, element('b', { className: 'bad' }, no), why);
  });

  const byLane = element('input', { type: 'checkbox', checked: blueprint.lanes });
  byLane.onchange = () => {
    actions.rerun({ source: blueprint.source, lanes: byLane.checked });
  };
  const flows = balance.output_ports.map((port, index) => [
    placeName(port),
    (balance.flows[0]?.carried[index] ?? 0).toFixed(2),
    port.capacity.toFixed(2),
  ]);
  const views = [
    ...warnings(balance),
    paragraph(
      'dim',
      `${counted(balance.inputs, 'input')} and ${counted(balance.outputs, 'output')}.`,
    ),
    !balance.steady &&
      paragraph('warning', 'Some flows never steadied, so a verdict may be wrong.'),
    heading('Verdicts'),
    ...verdicts,
    balance.sampled &&
      paragraph(
        'dim',
        `Throughput was tried on a sample of ${count(balance.choices_run)} choices.`,
      ),
    element('label', {}, 'Judge each lane by itself', byLane),
    heading('With all inputs full'),
    element('table', {}, ...rows(['Output', 'a second', 'at most'], flows)),
    ...omissions(balance),
  ];
  return { views, places };
}

/** The ports that a trial used, if they are the ones that it chose. */
function chosen(ports: Position[], indices: number[], matters: boolean): Position[] {
  return matters ? ports.filter((_, index) => indices.includes(index)) : [];
}
