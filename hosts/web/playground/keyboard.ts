// The viewer's keys, as far as a page may have them, and the clipboard.

import type { Action, Constants, Input } from 'beltwork/sandbox';

/** What a copy of parts puts on the clipboard, so that a paste takes the later of it and any text. */
const PARTS = 'Parts that were copied in the Beltwork playground';

/** The browser turns these into clipboard events, or keeps them for itself. */
const NOT_BY_KEY: Action[] = ['Copy', 'Cut', 'Paste', 'Quit'];

export interface Listener {
  act(action: Action): void;
  pasteText(text: string): void;
  isHandEmpty(): boolean;
}

export class Keyboard {
  readonly #held = new Set<string>();
  readonly #constants: Constants;

  constructor(constants: Constants, listener: Listener) {
    this.#constants = constants;
    addEventListener('keydown', (event) => {
      this.#press(event, listener);
    });
    addEventListener('keyup', (event) => this.#held.delete(nameOf(event)));
    addEventListener('blur', () => {
      this.#held.clear();
    });
    for (const [type, action] of [
      ['copy', 'Copy'],
      ['cut', 'Cut'],
    ] as const) {
      document.addEventListener(type, (event) => {
        if (isTyping(event) || hasDialog() || getSelection()?.toString()) return;
        event.preventDefault();
        event.clipboardData?.setData('text/plain', PARTS);
        listener.act(action);
      });
    }
    document.addEventListener('paste', (event) => {
      if (isTyping(event)) return;
      const text = event.clipboardData?.getData('text/plain');
      if (text && text !== PARTS) listener.pasteText(text);
      else listener.act('Paste');
    });
  }

  /** What the keys that are held have done in so many seconds. */
  steer(seconds: number): Input[] {
    const time = Math.min(seconds, 0.1);
    return this.#constants.steering
      .filter(([keys]) => keys.some((key) => this.#held.has(key)))
      .flatMap(([, [east, south], zoom]): Input[] => [
        { Panned: [east * time, south * time] },
        { Scrolled: zoom * time },
      ]);
  }

  #press(event: KeyboardEvent, listener: Listener): void {
    if (isTyping(event) || hasDialog() || event.altKey) return;
    const [key, ctrl] = [nameOf(event), event.ctrlKey || event.metaKey ? 'Ctrl+' : ''];
    // Tab and the space bar still serve those who work the page by its keys.
    const isOnControl = event.target instanceof Element && event.target.matches('button, summary');
    if (key === 'Tab' ? isOnControl || listener.isHandEmpty() : key === ' ' && isOnControl) return;
    if (!ctrl && !event.repeat) this.#held.add(key);

    const find = (chord: string) => this.#constants.bindings.find((it) => it.key === chord);
    const binding = (event.shiftKey ? find(`${ctrl}Shift+${key}`) : undefined) ?? find(ctrl + key);
    if (!binding || NOT_BY_KEY.includes(binding.action)) return;
    event.preventDefault();
    if (!event.repeat || binding.repeats) listener.act(binding.action);
  }
}

function nameOf({ key }: KeyboardEvent): string {
  return key.length === 1 ? key.toUpperCase() : key;
}

function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches('input, textarea, select');
}

function hasDialog(): boolean {
  return document.querySelector('dialog[open]') !== null;
}
