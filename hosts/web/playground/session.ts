// The world that is shown, and the storing of it after each edit.

import type { Rect } from 'beltwork';
import type { Input, Status } from 'beltwork/sandbox';

import type { Engine } from './engine';
import { complain } from './messages';
import { type Bookmark, keep, setBookmark, type Work } from './storage';

export class Session {
  readonly engine: Engine;
  readonly work: Omit<Work, 'save'>;
  /** Whether an error has ended its frames. */
  hasFailed = false;
  /** How many edits the sandbox has had, and how many of them have been stored. */
  #edits = 0;
  #storedEdits = 0;
  #isDue = false;
  #storing: Promise<void> | undefined;
  /** The inputs that may turn out to be edits, and the writes to storage, that are under way. */
  readonly #pending = new Set<Promise<void>>();

  constructor(engine: Engine, work: Omit<Work, 'save'>) {
    [this.engine, this.work] = [engine, work];
  }

  /** An example is stored only once it has been edited. */
  get isStored(): boolean {
    return this.work.time > 0;
  }

  get hasUnstoredEdits(): boolean {
    return this.#edits > this.#storedEdits;
  }

  get isSettled(): boolean {
    return this.#pending.size === 0;
  }

  /** Whether it runs a stored world. A copy that another tab has stored since does not count. */
  runs({ id, time }: Pick<Work, 'id' | 'time'>): boolean {
    return !this.hasFailed && id === this.work.id && time <= this.work.time;
  }

  follow({ camera }: Status): void {
    const [[x, y], [width, height]] = [camera.origin, camera.size];
    this.work.view = [x, y, x + width / camera.scale, y + height / camera.scale] satisfies Rect;
  }

  /** Gives input to the world, ahead of any later job such as a save, and stores any edit. */
  handle(inputs: Input[]): Promise<void> {
    const handled = this.engine
      .run((jobs) => jobs.handle(inputs))
      .then((edits) => {
        if (edits === this.#edits) return;
        [this.#edits, this.work.isEdited] = [edits, true];
        void this.store();
      });
    const mayEdit = inputs.some(
      (it) => typeof it === 'object' && ('Released' in it || 'Key' in it),
    );
    return mayEdit ? this.#track(handled) : handled;
  }

  /** Stores it as it is now. Calls that come while that is under way are served by one more save. */
  store(): Promise<void> {
    this.#isDue = true;
    this.#storing ??= this.#track(this.#storeWhileDue())
      .catch(complain('This browser did not store your work. Use Save to keep it in a file.'))
      .finally(() => (this.#storing = undefined));
    return this.#storing;
  }

  /** Sets what a reload opens. */
  bookmark(mark: Bookmark): Promise<void> {
    return this.#track(setBookmark(mark));
  }

  /** Waits until all that is to be stored has been, or has failed. */
  async settle(): Promise<void> {
    while (!this.isSettled) await Promise.allSettled(this.#pending);
  }

  /** Takes the edits so far as safe, as they are in a file. */
  async saveToFile(): Promise<Blob> {
    const { save, edits } = await this.#save();
    this.#storedEdits = edits;
    return save;
  }

  /** Answers come in order, so the edits that are known when a save comes back are those in it. */
  async #save(): Promise<{ save: Blob; edits: number }> {
    const save = await this.engine.run((jobs) => jobs.save());
    return { save, edits: this.#edits };
  }

  async #storeWhileDue(): Promise<void> {
    while (this.#isDue) {
      this.#isDue = false;
      const { save, edits } = await this.#save();
      Object.assign(this.work, await keep({ ...this.work, save }));
      await setBookmark({ work: this.work.id });
      this.#storedEdits = Math.max(this.#storedEdits, edits);
    }
  }

  #track(job: Promise<void>): Promise<void> {
    this.#pending.add(job);
    return job.finally(() => this.#pending.delete(job));
  }
}
