// Keeps the visitor's work in the browser's IndexedDB.

import type { Rect } from 'beltwork';
import { createStore, del, get, set, update, values } from 'idb-keyval';

import type { Analysis } from './worker/main';
import type { BlueprintSource } from './worker/open';

/** A world that the visitor has opened from a file, pasted or edited. */
export interface Work {
  id: string;
  title: string;
  /** When it was last stored, in milliseconds since 1970. */
  time: number;
  save: Blob;
  /** What was in view. */
  view?: Rect;
  isEdited: boolean;
  blueprint?: BlueprintWork;
}

export interface BlueprintWork {
  source: BlueprintSource;
  /** Whether a balancer is judged lane by lane. */
  lanes: boolean;
  analysis?: Analysis;
}

/** What is opened after a reload. */
export type Bookmark = { work: string } | { example: string };

const works = createStore('beltwork-works', 'works');
const settings = createStore('beltwork-settings', 'settings');

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

/**
 * Stores a work whose `time` is that of the copy that it came from, and returns its new `id` and
 * `time`. If another tab has stored it since, that is kept, and this one is stored beside it.
 */
export async function keep(work: Work): Promise<Pick<Work, 'id' | 'time'>> {
  const stamp = { id: work.id, time: Math.max(Date.now(), work.time + 1) };
  await update<Work>(
    work.id,
    (stored) => {
      if (!stored || stored.time === work.time) return { ...work, ...stamp };
      stamp.id = newId();
      return stored;
    },
    works,
  );
  if (stamp.id !== work.id) await set(stamp.id, { ...work, ...stamp }, works);
  return stamp;
}

export async function find(id: string): Promise<Work | undefined> {
  return get<Work>(id, works);
}

/** The latest first. */
export async function list(): Promise<Work[]> {
  return (await values<Work>(works)).sort((a, b) => b.time - a.time);
}

export async function forget(id: string): Promise<void> {
  return del(id, works);
}

export async function bookmark(): Promise<Bookmark | undefined> {
  return get<Bookmark>('bookmark', settings);
}

export async function setBookmark(mark: Bookmark): Promise<void> {
  return set('bookmark', mark, settings);
}
