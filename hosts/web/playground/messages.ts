// Errors, and the progress of long work.

import { button, byId, element } from './dom';
import { Stopped } from './engine';

const box = byId('message');
byId('dismiss').onclick = dismiss;

/** Shows a message until it is dismissed, or another takes its place. */
export function say(text: string, sort: 'error' | 'note' = 'note'): void {
  byId('message-text').textContent = text;
  box.classList.toggle('error', sort === 'error');
  box.hidden = false;
}

export function dismiss(): void {
  box.hidden = true;
}

export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // Wasm traps when its memory cannot grow. A panic has its own message.
  const isTrap = error.name === 'RuntimeError' || error.name === 'RangeError';
  return isTrap ? 'it needs more memory than this browser gives' : error.message;
}

/** Gives a handler that shows an error after some words, unless the player cancelled the work. */
export function complain(lead: string): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof Stopped)) say(`${lead}\n${explain(error)}`, 'error');
  };
}

/** A bar with a label and a button to cancel. It has no set length until it is first told. */
export function progress(
  label: string,
  cancel: () => void,
): { view: HTMLElement; tell: (done: number, most: number) => void } {
  const bar = element('progress', { ariaLabel: label });
  const parts = [element('p', {}, label), bar, button(cancel, 'Cancel')];
  return {
    view: element('div', { className: 'progress' }, ...parts),
    tell(done, most) {
      bar.value = done / most;
    },
  };
}
