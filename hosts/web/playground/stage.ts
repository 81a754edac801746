// The frame loop. It sends the player's input to the world's worker, and shows what comes back.

import type { Rect, Tile } from 'beltwork';
import type { Action, Constants, Input, Pair, Status } from 'beltwork/sandbox';

import { byId, element, fill } from './dom';
import { type Engine, Stopped } from './engine';
import { Hud } from './hud';
import { Keyboard } from './keyboard';
import { complain } from './messages';
import { followPointer } from './pointer';
import { Renderer } from './renderer';
import type { Screen } from './worker/open';

/** More pixels than this to each of the page's cost much, and cannot be seen. */
const MOST_DENSITY = 2;

/** How many places of one group get a numbered pin. All get a frame. */
const MOST_PINS = 16;

export interface StageListener {
  /** Is given the actions that are for the page, and not for the sandbox. */
  act(action: 'Save' | 'Load' | 'Keys'): void;
  pasteText(text: string): void;
  /** Is told of each frame. */
  shown(status: Status): void;
}

export class Stage {
  readonly #canvas = byId('world', HTMLCanvasElement);
  readonly #renderer: Renderer;
  readonly #hud: Hud;
  readonly #keyboard: Keyboard;
  readonly #listener: StageListener;
  #engine: Engine | undefined;
  #status: Status | undefined;
  /** How many actions have been sent, and how many of them `#status` has taken in. */
  readonly #actions = { sent: 0, shown: 0 };
  #pointerX = 0;
  #pins: { tile: Tile; view: HTMLElement }[] = [];

  constructor(constants: Constants, atlas: ImageData, listener: StageListener) {
    const act = (action: Action): void => {
      if (action === 'Save' || action === 'Load' || action === 'Keys') listener.act(action);
      else this.#send({ Key: action });
    };
    // An action that no frame has shown yet may have filled the hand.
    const isHandEmpty = (): boolean =>
      !this.#status?.hand && this.#actions.shown === this.#actions.sent;
    const pasteText = listener.pasteText.bind(listener);
    this.#listener = listener;
    this.#renderer = new Renderer(this.#canvas, atlas, constants.ground);
    this.#hud = new Hud(constants, act);
    this.#keyboard = new Keyboard(constants, { act, pasteText, isHandEmpty });
    followPointer(this.#canvas, this.#send.bind(this));
    for (const control of document.querySelectorAll<HTMLElement>('[data-zoom]')) {
      control.onclick = () => {
        this.#send({ Covered: true }, { Scrolled: Number(control.dataset.zoom) });
      };
    }
    // After a click on a control, the space bar should pause and not press that again.
    byId('stage').addEventListener('click', (event) => {
      if (event.detail > 0) this.#canvas.focus();
    });
  }

  screen(): Screen {
    const size: Pair = [this.#canvas.clientWidth || 1, this.#canvas.clientHeight || 1];
    return { size, margins: this.#hud.margins() };
  }

  /** Shows the world of an engine from now on, and stops the last. */
  play(engine: Engine): void {
    this.#engine?.stop();
    [this.#engine, this.#status] = [engine, undefined];
    this.mark([]);
    this.#canvas.focus();
    this.#loop(engine).catch((error: unknown) => {
      if (error instanceof Stopped) return;
      complain('The world has stopped. Reload the page to go on from the last edit.')(error);
    });
  }

  /** Frames the parts on some tiles, and pins the number of each group to them. */
  mark(groups: Tile[][]): void {
    this.#pins = groups.flatMap((tiles, index) =>
      tiles.slice(0, MOST_PINS).map((tile) => {
        return { tile, view: element('span', { className: 'pin' }, String(index + 1)) };
      }),
    );
    fill(byId('pins'), ...this.#pins.map((it) => it.view));
    this.#engine?.run((jobs) => jobs.mark(groups.flat())).catch(complain('Nothing was marked.'));
  }

  /** Moves the camera to some tiles. */
  focus(tiles: Tile[]): void {
    const around = (pick: (a: number, b: number) => number, axis: 0 | 1): number =>
      tiles.map((it) => it[axis]).reduce((a, b) => pick(a, b));
    if (tiles.length === 0) return;
    const [west, north] = [around(Math.min, 0) - 4, around(Math.min, 1) - 4];
    const rect: Rect = [west, north, around(Math.max, 0) + 5, around(Math.max, 1) + 5];
    this.#engine?.run((jobs) => jobs.focus(rect)).catch(complain('The view was not moved.'));
  }

  /** Input goes to the worker at once, so that any later job, such as a save, comes after it. */
  #send(...inputs: Input[]): void {
    for (const input of inputs.filter((it) => typeof it === 'object')) {
      if ('Moved' in input) this.#pointerX = input.Moved[0];
      if ('Key' in input) this.#actions.sent += 1;
    }
    const engine = this.#engine;
    // The frame loop reports the error.
    engine?.run((jobs) => jobs.handle(inputs)).catch(engine.stop.bind(engine));
  }

  /** One frame is asked for at a time, so a slow world gives fewer frames and no backlog. */
  async #loop(engine: Engine): Promise<void> {
    let last = await nextFrame();
    // The engine is checked after each wait, since the next world may have opened by then.
    for (let now = await nextFrame(); engine === this.#engine; now = await nextFrame()) {
      // A page that was hidden has had no frames, which is not one long frame.
      const seconds = Math.min((now - last) / 1000, 2);
      const [{ size, margins }, density] = [
        this.screen(),
        Math.min(devicePixelRatio, MOST_DENSITY),
      ];
      const [inputs, { sent }] = [this.#keyboard.steer(seconds), this.#actions];
      if (size.join() !== this.#status?.camera.size.join()) inputs.unshift({ Resized: size });
      last = now;

      const frame = await engine.run((jobs) => jobs.frame({ inputs, seconds, density, margins }));
      [this.#status, this.#actions.shown] = [frame.status, sent];
      this.#renderer.draw(frame, density);
      this.#hud.show(frame.status, this.#pointerX);
      if (frame.icons) this.#hud.showIcons(frame.icons);
      this.#placePins(frame.status.camera);
      this.#listener.shown(frame.status);
    }
  }

  /** Each is at its tile's north-east corner, where it hides least. */
  #placePins({ origin, scale }: Status['camera']): void {
    for (const { tile, view } of this.#pins) {
      const [x, y] = [(tile[0] + 1 - origin[0]) * scale, (tile[1] - origin[1]) * scale];
      view.style.translate = `${x}px ${y}px`;
    }
  }
}

function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}
