// The world that is shown, and the storing of it after each edit.

import type { Rect } from 'beltwork';
import type { Status } from 'beltwork/sandbox';

import type { Engine } from './engine';
import { complain } from './messages';
import { keep, setBookmark, type Work } from './storage';

export class Session {
  readonly engine: Engine;
  readonly work: Omit<Work, 'save'>;
  /** How many edits the sandbox has had, and how many of them have been stored. */
  #edits = 0;
  #storedEdits = 0;
  #isDue = false;
  #storing: Promise<void> | undefined;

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

  /** Whether anything would be lost if the page were left now. */
  get isAtRisk(): boolean {
    return this.hasUnstoredEdits || this.#storing !== undefined;
  }

  follow({ edits, camera }: Status): void {
    const [[x, y], [width, height]] = [camera.origin, camera.size];
    this.work.view = [x, y, x + width / camera.scale, y + height / camera.scale] satisfies Rect;
    if (edits === this.#edits) return;
    [this.#edits, this.work.isEdited] = [edits, true];
    void this.store();
  }

  /** Stores it as it is now. Calls that come while that is under way are served by one more save. */
  store(): Promise<void> {
    this.#isDue = true;
    this.#storing ??= this.#storeWhileDue()
      .catch(complain('This browser did not store your work. Use Save to keep it in a file.'))
      .finally(() => (this.#storing = undefined));
    return this.#storing;
  }

  /** Waits until all that is to be stored has been, or has failed. */
  async settle(): Promise<void> {
    await this.#storing;
  }

  /** Takes the edits so far as safe, as they are in a file. */
  async saveToFile(): Promise<Blob> {
    const edits = this.#edits;
    const save = await this.engine.run((jobs) => jobs.save());
    this.#storedEdits = Math.max(this.#storedEdits, edits);
    return save;
  }

  async #storeWhileDue(): Promise<void> {
    while (this.#isDue) {
      const edits = this.#edits;
      this.#isDue = false;
      const save = await this.engine.run((jobs) => jobs.save());
      Object.assign(this.work, await keep({ ...this.work, save }));
      await setBookmark({ work: this.work.id });
      this.#storedEdits = edits;
    }
  }
}
