// The figures, controls and cards that float over the world.

import type { Action, Constants, Curve, Margins, Status } from 'beltwork/sandbox';

import { button, byId, count, element, fill, name, onChange, rgb, rows, terms } from './dom';

/** The controls that show whether they are on. */
const TOGGLES: Action[] = ['Erase', 'Pause', 'Power', 'Overlay', 'Graph'];

export class Hud {
  readonly #constants: Constants;
  readonly #act: (action: Action) => void;
  readonly #controls = new Map<HTMLButtonElement, Action>();
  readonly #icons: HTMLCanvasElement[] = [];

  constructor(constants: Constants, act: (action: Action) => void) {
    [this.#constants, this.#act] = [constants, act];
    for (const control of document.querySelectorAll<HTMLButtonElement>('[data-action]')) {
      const action = control.dataset.action;
      this.#wire(control, action === 'Rotate' ? { Rotate: 1 } : (action as Action));
    }
    for (const tool of constants.tools) {
      const icon = element('canvas');
      const slot = element('button', { className: 'slot' }, icon, element('span', {}, tool));
      this.#icons.push(icon);
      byId('tools').append(this.#wire(slot, { Take: tool }));
    }
    byId('ramp').style.background = `linear-gradient(90deg, ${constants.ramp.map(rgb).join()})`;
    const own: [string, string][] = [['Ctrl+S, O', 'save, open']];
    fill(byId('keys'), ...[...constants.help, own].map((it) => element('dl', {}, ...terms(it))));
  }

  /** What the panels leave clear. */
  margins(): Margins {
    const stage = byId('stage').getBoundingClientRect();
    const top = byId('switches').getBoundingClientRect().bottom - stage.top;
    const side = Math.min(24, stage.width / 40);
    return { start: [side, top + side], end: [side, byId('toolbar').offsetHeight + 30 + side] };
  }

  show(status: Status, pointerX: number): void {
    const { speed, times, tool, on, hand, edits } = status;
    this.#showFigures({
      items: count(status.items),
      drawn: status.drawn === null ? 'as a map' : count(status.drawn),
      tick: count(status.tick),
      'tick-time': times.tick,
      'frame-time': times.frame,
      speed: speed >= 1 ? `×${speed}` : `×1/${1 / speed}`,
    });
    this.#showControls({ tool, on, isHandEmpty: !hand });
    this.#showHand(hand);
    this.#showCard(status.card);
    this.#showNotice(status.notice);
    this.#showGraph(status.graph);
    document.body.classList.toggle('free-form', status.isFreeForm);
    byId('legend').hidden = !status.map;
    // The card keeps to the side that the pointer is not on.
    byId('card').classList.toggle('left', pointerX > status.camera.size[0] - 380);
    if (hand || edits > 0 || status.card || status.isFreeForm) byId('hint').hidden = true;
  }

  /** Takes a strip of square pictures, one for each tool. */
  showIcons(strip: ImageData): void {
    this.#icons.forEach((icon, row) => {
      icon.width = icon.height = strip.width;
      icon.getContext('2d')?.putImageData(strip, 0, -row * strip.width);
    });
  }

  #keyFor(action: Action): string {
    const wanted = JSON.stringify(action);
    const key = this.#constants.bindings.find((it) => JSON.stringify(it.action) === wanted)?.key;
    return key === ' ' ? 'Space' : (key ?? '');
  }

  #wire(control: HTMLButtonElement, action: Action): HTMLButtonElement {
    this.#controls.set(control, action);
    control.title = `${control.ariaLabel ?? control.textContent.trim()} (${this.#keyFor(action)})`;
    control.onclick = () => {
      this.#act(action);
    };
    return control;
  }

  readonly #showFigures = onChange((figures: Record<string, string>) => {
    for (const [id, text] of Object.entries(figures)) byId(id).textContent = text;
  });

  readonly #showControls = onChange(
    ({ tool, on, isHandEmpty }: Pick<Status, 'tool' | 'on'> & { isHandEmpty: boolean }) => {
      for (const [control, action] of this.#controls) {
        // These only look disabled, since there may be an edit that no frame has shown yet.
        if (action === 'Undo' || action === 'Redo')
          control.ariaDisabled = String(!on.includes(action));
        else if (action === 'Cancel') control.ariaPressed = String(isHandEmpty);
        else if (TOGGLES.includes(action)) control.ariaPressed = String(on.includes(action));
        else if (typeof action === 'object' && 'Take' in action) {
          control.ariaPressed = String(action.Take === tool);
        }
      }
      byId('world').classList.toggle('building', !isHandEmpty);
    },
  );

  readonly #showHand = onChange((hand: Status['hand']) => {
    byId('hand').hidden = !hand;
    if (!hand) return;
    const settings = hand[1].map(([action, text]) => {
      const change = (): void => {
        this.#act(action);
      };
      return button(change, name(text), element('kbd', {}, this.#keyFor(action)));
    });
    fill(byId('hand'), element('b', {}, hand[0]), ...settings);
  });

  readonly #showCard = onChange((card: Status['card']) => {
    byId('card').hidden = !card;
    if (!card) return;
    byId('card').classList.toggle('stuck', card.isStuck);
    byId('card-title').textContent = card.title;
    fill(byId('card-rows'), ...terms(card.rows));
  });

  readonly #showNotice = onChange((notice: Status['notice']) => {
    byId('notice').hidden = !notice;
    byId('notice').textContent = notice?.text ?? '';
    byId('notice').classList.toggle('error', notice?.isError ?? false);
  });

  readonly #showGraph = onChange((curves: Curve[] | null) => {
    byId('graph').hidden = !curves;
    if (!curves) return;
    plot(byId('plot', HTMLCanvasElement), curves);
    const body = curves.map((curve) => {
      const label = name(curve.name);
      label.style.color = rgb(curve.colour);
      return [label, ...[curve.made, curve.used].map((rates) => (rates.at(-1) ?? 0).toFixed(1))];
    });
    fill(byId('curves'), ...rows([body.length ? '' : 'Nothing yet', 'made', 'used'], body));
  });
}

/** A bright line for what is made of each kind, and a faint one for what is used. */
function plot(canvas: HTMLCanvasElement, curves: Curve[]): void {
  const [pen, { width, height }] = [canvas.getContext('2d'), canvas];
  if (!pen) return;
  pen.reset();
  pen.lineWidth = 4;
  const ceiling = 1.15 * Math.max(1, ...curves.flatMap((it) => [...it.made, ...it.used]));
  for (const { made, used, colour } of curves) {
    for (const rates of [used, made]) {
      pen.beginPath();
      rates.forEach((rate, second) => {
        const age = (rates.length - 1 - second) / 59;
        pen.lineTo(width * (1 - age), (height - 3) * (1 - rate / ceiling));
      });
      [pen.strokeStyle, pen.globalAlpha] = [rgb(colour), rates === made ? 1 : 0.35];
      pen.stroke();
    }
  }
}
