// Opens worlds. Each is opened in a new worker, and takes the place of the last only once it runs,
// so bad input loses nothing.

import type { OnProgress, Page } from 'beltwork';
import type { Constants } from 'beltwork/sandbox';
import { proxy } from 'comlink';

import { byId, element, fill, name } from './dom';
import { Engine, Stopped } from './engine';
import { type Example, exampleCalled, FIRST } from './examples';
import { showPages } from './gallery';
import { complain, dismiss, progress, say } from './messages';
import { ReportPanel } from './report/panel';
import { Session } from './session';
import { Stage } from './stage';
import { type BlueprintWork, bookmark, find, newId, type Work } from './storage';
import type { Source } from './worker/open';

/** The largest file that is read. The engine has lower limits for all but saves. */
const MOST_MIB = 256;

/** How many of a scenario's warnings are shown. */
const MOST_WARNINGS = 5;

/** The start of a line that every scenario file has one of. */
const SETTING =
  /^[ \t]*(?:["']?(?:map|edge_map|parts|belts)["']?[ \t]*[=.]|\[[ \t]*(?:parts|belts)\b)/m;

/** An opening that is under way. */
interface Job {
  engine: Engine;
  tell: OnProgress;
}

export class App {
  readonly #stage: Stage;
  readonly #report: ReportPanel;
  #session: Session | undefined;
  #opening: Engine | undefined;

  constructor(constants: Constants, atlas: ImageData) {
    this.#stage = new Stage(constants, atlas, {
      act: (action) => {
        if (action === 'Save') this.#download().catch(complain('It was not saved.'));
        else if (action === 'Load') byId('file').click();
        else byId('help', HTMLDialogElement).showModal();
      },
      pasteText: (text) => void this.openText(text),
      shown: (status) => {
        this.#session?.follow(status);
        this.#report.showEdited(this.#session?.work.isEdited ?? false);
      },
    });
    this.#report = new ReportPanel(this.#stage, this.#rerun.bind(this), this.#browse.bind(this));
    addEventListener('beforeunload', (event) => {
      // All that a hidden page has under way is the storing below, which may be lost.
      const isBusy = this.#session?.isSettled === false && !document.hidden;
      if (isBusy || this.#session?.hasUnstoredEdits) event.preventDefault();
    });
    // The world has run on, and the view has moved, since the last edit.
    document.addEventListener('visibilitychange', () => {
      if (document.hidden && this.#session?.isStored) void this.#session.store();
    });
  }

  /** Opens what was open before a reload, or else the first example. */
  async resume(): Promise<void> {
    const mark = await bookmark().catch(() => undefined);
    const work = mark && 'work' in mark ? await find(mark.work).catch(() => undefined) : undefined;
    const example = mark && 'example' in mark ? exampleCalled(mark.example) : undefined;
    const isResumed = await (work ? this.openWork(work) : example && this.openExample(example));
    if (!isResumed && !this.#session && !this.#opening) {
      await this.#attempt(FIRST.title, (job) => this.#startExample(job, FIRST));
    }
  }

  openExample(example: Example): Promise<boolean> {
    return this.#open(example.title, (job) => this.#startExample(job, example));
  }

  /** A world that is shown already runs on, since its stored copy may lack the latest edit. */
  openWork(listed: Work): Promise<boolean> {
    return this.#open(listed.title, async (job) => {
      await this.settle();
      const { save, ...work } = (await find(listed.id)) ?? listed;
      const session = this.#session?.runs(work)
        ? this.#session
        : await this.#start(job, { file: save, name: work.title }, work);
      await session.bookmark({ work: work.id });
    });
  }

  /** Waits until the edits so far have been stored, or have failed to be. */
  async settle(): Promise<void> {
    await this.#session?.settle();
  }

  /** Text with no setting cannot be a scenario, so it is refused as a blueprint would be. */
  openText(text: string, isBlueprint = !SETTING.test(text)): Promise<boolean> {
    return this.openFile(new Blob([text]), 'the pasted text', isBlueprint);
  }

  /** Opens a blueprint, a book, a scenario or a save. `isBlueprint` refuses the last two. */
  openFile(file: Blob, called: string, isBlueprint = false): Promise<boolean> {
    return this.#open(called, async (job) => {
      if (file.size > MOST_MIB * 2 ** 20) {
        throw new Error(`${called}: the playground reads files of at most ${MOST_MIB} MiB`);
      }
      // A file on disk may change or go, so the page keeps a copy of its own.
      const copy = new Blob([await file.arrayBuffer()]);
      const sort = await job.engine.run((jobs) => jobs.identify(copy, called, isBlueprint));
      const blueprint = { source: { file: copy, options: { name: called } }, lanes: false };
      if (typeof sort !== 'string') {
        this.#offer(sort, blueprint);
        return;
      }
      const title = file instanceof File ? called.replace(/(?<=.)\.\w+$/, '') : `Pasted ${sort}`;
      const session = await (sort === 'world'
        ? this.#start(job, { file: copy, name: called }, fresh(title))
        : this.#start(job, { blueprint: blueprint.source }, { ...fresh(title), blueprint }));
      await session.store();
    });
  }

  async #startExample(job: Job, { title, recipe }: Example): Promise<void> {
    const blueprint = 'blueprint' in recipe && {
      source: { file: new Blob([recipe.blueprint]), options: { name: title } },
      lanes: false,
    };
    const session = await this.#start(
      job,
      { example: recipe },
      { ...fresh(title), ...(blueprint && { blueprint }) },
    );
    // Where nothing can be stored, the visitor is told at the first edit.
    await session.bookmark({ example: title }).catch(() => undefined);
  }

  /** An edited world stays in the gallery, and the blueprint is opened beside it. */
  #rerun(blueprint: BlueprintWork): void {
    const last = this.#session?.work;
    if (!last) return;
    void this.#open(last.title, async (job) => {
      await this.settle();
      const work = last.isEdited ? { ...fresh(last.title), view: last.view } : last;
      const session = await this.#start(
        job,
        { blueprint: blueprint.source },
        { ...work, blueprint },
      );
      await session.store();
    });
  }

  /** Lists the book that a blueprint is from. */
  #browse(blueprint: BlueprintWork): void {
    const { file, options } = blueprint.source;
    void this.#open('the book', async ({ engine }) => {
      const pages = await engine.run((jobs) => jobs.identify(file, options.name ?? 'book', true));
      if (typeof pages !== 'string') this.#offer(pages, blueprint);
    });
  }

  /** The research and the game data hold for every page, and the inputs do not. */
  #offer(pages: Page[], { source: book }: BlueprintWork): void {
    showPages(pages, ({ page, label }) => {
      const source = { ...book, options: { ...book.options, page, feeds: [] } };
      const work = { ...fresh(label ?? `Page ${page}`), blueprint: { source, lanes: false } };
      void this.#open(work.title, async (job) => {
        await (await this.#start(job, { blueprint: source }, work)).store();
      });
    });
  }

  #open(what: string, open: (job: Job) => Promise<void>): Promise<boolean> {
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    dismiss();
    return this.#attempt(what, open);
  }

  /** Shows the progress of an opening, or its error. Returns whether it went well. */
  async #attempt(what: string, open: (job: Job) => Promise<void>): Promise<boolean> {
    this.#opening?.stop();
    const engine = (this.#opening = new Engine());
    const { view, tell } = progress(`Opening ${what.slice(0, 80)}…`, () => {
      engine.stop();
    });
    fill(byId('progress'), view);
    byId('progress').hidden = false;
    try {
      await open({ engine, tell });
      return true;
    } catch (error) {
      complain('That could not be opened, and nothing has changed.')(error);
      return false;
    } finally {
      if (this.#session?.engine !== engine) engine.stop();
      if (this.#opening === engine) this.#endOpening();
    }
  }

  #endOpening(): void {
    this.#opening = undefined;
    byId('progress').hidden = true;
  }

  async #start({ engine, tell }: Job, source: Source, work: Session['work']): Promise<Session> {
    const screen = this.#stage.screen();
    const { label, warnings } = await engine.run((jobs) => jobs.open(source, screen, proxy(tell)));
    const { view } = work;
    await engine.run(async (jobs) => view && jobs.show(view));
    // This is the last wait, so that no edit comes between it and the stopping of the old world.
    await this.settle();
    if (engine.isStopped) throw new Stopped();
    const question = 'This browser has not stored your edits. Go on, and lose them?';
    if (this.#session?.hasUnstoredEdits && !confirm(question)) throw new Stopped();

    this.#endOpening();
    this.#session = new Session(engine, { ...work, title: label?.trim() ? label : work.title });
    this.#stage.play(this.#session);
    this.#report.show(this.#session);
    fill(byId('title'), name(this.#session.work.title));
    if (warnings.length > 0) say(warnings.slice(0, MOST_WARNINGS).join('\n'));
    return this.#session;
  }

  async #download(): Promise<void> {
    const session = this.#session;
    if (!session) return;
    const href = URL.createObjectURL(await session.saveToFile());
    const stem = session.work.title
      .slice(0, 60)
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .toLowerCase();
    element('a', { href, download: `${stem.replace(/^-|-$/g, '') || 'world'}.save` }).click();
    if (session.work.blueprint) {
      say('The file has the world. Its blueprint and report stay in the gallery of this browser.');
    }
    setTimeout(() => {
      URL.revokeObjectURL(href);
    }, 60_000);
  }
}

function fresh(title: string): Session['work'] {
  return { id: newId(), title, time: 0, isEdited: false };
}
