// Passes the player's input on to the world, and shows the frames that its worker draws.

import type { Rect, Tile } from 'beltwork';
import type { Action, Constants, Input, Pair, Status } from 'beltwork/sandbox';

import { byId, element, fill } from './dom';
import { type Engine, Stopped } from './engine';
import { Hud } from './hud';
import { Keyboard } from './keyboard';
import { complain } from './messages';
import { followPointer } from './pointer';
import { Renderer } from './renderer';
import type { Session } from './session';
import type { Screen } from './worker/open';

/** More pixels than this to each of the page's cost much, and cannot be seen. */
const MOST_DENSITY = 2;

/** How many places of one group get a numbered pin. All get a frame. */
const MOST_PINS = 16;

/** The actions, besides taking a tool, that put something in hand. */
const FILLING: Action[] = ['Erase', 'Pick', 'Copy', 'Cut', 'Paste'];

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
  #session: Session | undefined;
  #status: Status | undefined;
  /** Whether the hand is empty after an action that no frame has shown yet. */
  #nextHand: { isEmpty: boolean } | undefined;
  #pointerX = 0;
  #pins: { tile: Tile; view: HTMLElement }[] = [];

  constructor(constants: Constants, atlas: ImageData, listener: StageListener) {
    const act = (action: Action): void => {
      const fills = typeof action === 'object' ? 'Take' in action : FILLING.includes(action);
      if (fills || action === 'Cancel') this.#nextHand = { isEmpty: !fills };
      if (action === 'Save' || action === 'Load' || action === 'Keys') listener.act(action);
      else this.#send({ Key: action });
    };
    const isHandEmpty = (): boolean => this.#nextHand?.isEmpty ?? !this.#status?.hand;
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

  /** Shows the world of a session from now on, and stops the last. */
  play(session: Session): void {
    this.#engine?.stop();
    [this.#session, this.#status, this.#nextHand] = [session, undefined, undefined];
    this.mark([]);
    this.#canvas.focus();
    this.#loop(session.engine).catch((error: unknown) => {
      if (error instanceof Stopped) return;
      session.hasFailed = true;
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

  get #engine(): Engine | undefined {
    return this.#session?.engine;
  }

  #send(...inputs: Input[]): void {
    for (const input of inputs) {
      if (typeof input === 'object' && 'Moved' in input) this.#pointerX = input.Moved[0];
    }
    const session = this.#session;
    // The frame loop reports the error.
    session?.handle(inputs).catch(session.engine.stop.bind(session.engine));
  }

  /** One frame is asked for at a time, so a slow world gives fewer of them, and none queue up. */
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
      const [inputs, nextHand] = [this.#keyboard.steer(seconds), this.#nextHand];
      if (size.join() !== this.#status?.camera.size.join()) inputs.unshift({ Resized: size });
      last = now;

      const frame = await engine.run((jobs) => jobs.frame({ inputs, seconds, density, margins }));
      this.#status = frame.status;
      if (this.#nextHand === nextHand) this.#nextHand = undefined;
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
