// The gallery of examples and of the visitor's own work, and the table of a book's contents.

import type { Page } from 'beltwork';
import type { Pair } from 'beltwork/sandbox';

import { button, byId, counted, dim, element, fill, name } from './dom';
import { Engine } from './engine';
import { type Example, SHELVES } from './examples';
import { complain } from './messages';
import { forget, list, type Work } from './storage';

const THUMBNAIL: Pair = [456, 228];

/** How many pages are listed at once. The search finds the others. */
const MOST_PAGES = 300;

export class Gallery {
  readonly #dialog = byId('gallery', HTMLDialogElement);
  readonly #own = element('div');
  readonly #openWork: (work: Work) => void;
  /** Those that have yet to be drawn. */
  readonly #thumbnails = new Map<Example, HTMLCanvasElement>();

  constructor(openExample: (example: Example) => void, openWork: (work: Work) => void) {
    this.#openWork = openWork;
    const exhibit = (example: Example): HTMLElement => {
      const [width, height] = THUMBNAIL;
      const picture = !('model' in example.recipe) && element('canvas', { width, height });
      if (picture) this.#thumbnails.set(example, picture);
      const choose = (): void => {
        openExample(example);
      };
      const text = [element('b', {}, example.title), element('small', {}, example.about)];
      return element('div', { className: 'exhibit' }, button(choose, picture, ...text));
    };
    const shelves = Object.entries(SHELVES).flatMap(([title, all]) =>
      shelf(title, all.map(exhibit)),
    );
    fill(byId('shelves'), this.#own, ...shelves);
  }

  async show(): Promise<void> {
    await this.#listWork();
    this.#dialog.showModal();
    const pending = [...this.#thumbnails];
    if (pending.length === 0) return;
    this.#thumbnails.clear();
    const engine = new Engine();
    try {
      for (const [{ recipe }, canvas] of pending) {
        const picture = await engine.run((jobs) => jobs.thumbnail(recipe, THUMBNAIL));
        canvas.getContext('2d')?.putImageData(picture, 0, 0);
      }
    } finally {
      engine.stop();
    }
  }

  async #listWork(): Promise<void> {
    const exhibit = (work: Work): HTMLElement => {
      const when = new Date(work.time).toLocaleString([], {
        dateStyle: 'medium',
        timeStyle: 'short',
      });
      const about = element('small', {}, `${work.isEdited ? 'Edited' : 'Opened'} ${when}`);
      const choose = (): void => {
        this.#openWork(work);
      };
      const remove = button(() => {
        if (!confirm('Delete this world from the browser? That cannot be undone.')) return;
        forget(work.id)
          .then(() => this.#listWork())
          .catch(complain('It was not deleted.'));
      }, 'Delete');
      remove.className = 'delete';
      const entry = button(choose, element('b', {}, name(work.title)), about);
      return element('div', { className: 'exhibit' }, entry, remove);
    };
    // A browser that stores nothing says so when there is first something to store.
    const works = await list().catch(() => []);
    fill(this.#own, ...(works.length ? shelf('Your work', works.map(exhibit)) : []));
  }
}

function shelf(title: string, exhibits: HTMLElement[]): HTMLElement[] {
  return [element('h3', {}, title), element('div', { className: 'shelf' }, ...exhibits)];
}

export function showPages(pages: Page[], choose: (page: Page) => void): void {
  const filter = byId('page-filter', HTMLInputElement);
  const entry = (page: Page): HTMLElement => {
    const label = name(page.label ?? `Page ${page.page}`);
    const open = (): void => {
      choose(page);
    };
    const content =
      page.sort === 'blueprint'
        ? button(open, label, dim(counted(page.entities, 'entity', 'entities')))
        : dim(label, ` (${page.sort.replace('-', ' ')})`);
    const item = element('li', {}, content);
    item.style.marginLeft = `${16 * Math.min(page.page.split('/').length - 1, 6)}px`;
    return item;
  };
  const show = (): void => {
    const wanted = filter.value.trim().toLowerCase();
    const found = pages.filter((it) =>
      (it.label ?? `page ${it.page}`).toLowerCase().includes(wanted),
    );
    const rest = found.length - MOST_PAGES;
    const note =
      rest > 0 ? `Search to see ${counted(rest, 'more page')}.` : 'There are no such pages.';
    const footer = (rest > 0 || found.length === 0) && element('li', {}, dim(note));
    fill(byId('pages'), ...found.slice(0, MOST_PAGES).map(entry), footer);
  };
  [filter.value, filter.oninput] = ['', show];
  show();
  byId('book', HTMLDialogElement).showModal();
}
