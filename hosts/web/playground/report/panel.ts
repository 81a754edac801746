// The panel beside a blueprint. It measures or judges the blueprint in a worker of its own.

import { proxy } from 'comlink';

import { button, byId, element, fill, name } from '../dom';
import { Engine, Stopped } from '../engine';
import { explain, progress } from '../messages';
import type { Session } from '../session';
import type { Stage } from '../stage';
import type { BlueprintWork } from '../storage';
import type { Analysis } from '../worker/main';
import { balancerReport } from './balancer';
import { choices } from './choices';
import { factoryReport } from './factory';
import { type Actions, paragraph, withoutFlags } from './pieces';

export class ReportPanel {
  readonly #view = byId('report');
  readonly #stage: Stage;
  readonly #actions: Actions;
  readonly #showPages: (blueprint: BlueprintWork) => void;
  readonly #edited = paragraph(
    'warning',
    'You have edited the world. This report is for the blueprint as it was pasted.',
  );
  #engine: Engine | undefined;

  constructor(
    stage: Stage,
    rerun: (changed: BlueprintWork) => void,
    showPages: (blueprint: BlueprintWork) => void,
  ) {
    [this.#stage, this.#showPages] = [stage, showPages];
    this.#actions = { rerun, focus: stage.focus.bind(stage) };
  }

  /** Shows the report on a session's blueprint, or hides the panel if it has none. */
  show(session: Session): void {
    this.#engine?.stop();
    const { blueprint, isEdited } = session.work;
    this.#view.hidden = !blueprint;
    this.showEdited(isEdited);
    if (blueprint?.analysis) this.#showAnalysis(session, blueprint, blueprint.analysis);
    else if (blueprint) void this.#analyse(session, blueprint);
  }

  showEdited(isEdited: boolean): void {
    this.#edited.hidden = !isEdited;
  }

  async #analyse(session: Session, blueprint: BlueprintWork): Promise<void> {
    const engine = (this.#engine = new Engine());
    const retry = button(() => void this.#analyse(session, blueprint), 'Measure it');
    const form = (): HTMLElement => choices([], [], blueprint, this.#actions);
    const { view, tell } = progress('Running it until it is steady…', () => {
      engine.stop();
      this.#fill(session, paragraph('dim', 'It has not been measured.'), retry, form());
    });
    this.#fill(session, view);
    try {
      const { source, lanes } = blueprint;
      blueprint.analysis = await engine.run((jobs) => jobs.analyse(source, lanes, proxy(tell)));
      this.#showAnalysis(session, blueprint, blueprint.analysis);
      if (session.isStored) void session.store();
    } catch (error) {
      if (error instanceof Stopped) return;
      const why = paragraph('dim', withoutFlags(explain(error)));
      this.#fill(
        session,
        paragraph('', 'It could not be measured as a factory, or judged as a balancer.'),
        why,
        form(),
      );
    } finally {
      engine.stop();
    }
  }

  #showAnalysis(session: Session, blueprint: BlueprintWork, analysis: Analysis): void {
    const { views, places } =
      'balance' in analysis
        ? balancerReport(analysis.balance, blueprint, this.#actions)
        : factoryReport(analysis.measurement, analysis.itemNames, blueprint, this.#actions);
    this.#fill(session, ...views);
    this.#stage.mark(places);
  }

  #fill({ work: { title, blueprint } }: Session, ...views: (HTMLElement | false)[]): void {
    const pages =
      blueprint?.source.options.page !== undefined &&
      button(() => {
        this.#showPages(blueprint);
      }, 'Other pages');
    const fold = button(() => {
      fold.textContent = this.#view.classList.toggle('folded') ? 'Show' : 'Hide';
    }, 'Hide');
    fold.id = 'fold';
    const header = element('header', {}, element('h2', {}, name(title)), pages, fold);
    fill(this.#view, header, this.#edited, ...views);
    this.#view.classList.remove('folded');
    this.#view.scrollTop = 0;
  }
}
