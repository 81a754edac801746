// Turns the mouse and fingers into the sandbox's inputs. One finger is the left button, and two pan
// and zoom.

import type { Button, Input, Pair } from 'beltwork/sandbox';

/** By the bit of each in an event's `buttons`. */
const BUTTONS: Button[] = ['Left', 'Right', 'Middle'];

/** A finger that moves fewer pixels than this has tapped. */
const TAP = 8;

export function followPointer(canvas: HTMLCanvasElement, send: (...inputs: Input[]) => void): void {
  const place = (event: MouseEvent): Pair => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  // A second button that goes down during a drag comes as a move, so all events are treated alike.
  let held = 0;
  const onMouse = (event: PointerEvent): void => {
    send({ Moved: place(event) }, { Covered: event.type === 'pointerleave' });
    if (event.type === 'pointercancel') send('Interrupted');
    const now = event.type === 'pointerdown' || held ? event.buttons : 0;
    BUTTONS.forEach((button, bit) => {
      const [was, is] = [held, now].map((it) => (it >> bit) & 1);
      if (was !== is) send(is ? { Pressed: button } : { Released: button });
    });
    held = now;
  };

  const fingers = new Map<number, Pair>();
  /** Where the one finger came down, unless it has since been joined by another. */
  let start: Pair | undefined;
  const onTouch = (event: PointerEvent): void => {
    const [at, before] = [place(event), [...fingers.values()]];
    if (event.type === 'pointerdown') {
      fingers.set(event.pointerId, at);
      start = fingers.size === 1 ? at : undefined;
      if (start) send({ Moved: at }, { Covered: false }, { Pressed: 'Left' });
      else send('Interrupted', { Covered: true });
    } else if (!fingers.has(event.pointerId)) {
      return;
    } else if (event.type === 'pointermove') {
      fingers.set(event.pointerId, at);
      send(...(start ? [{ Moved: at }] : pinch(before, [...fingers.values()])));
    } else {
      fingers.delete(event.pointerId);
      const isLifted = event.type === 'pointerup';
      const isTap = isLifted && start && distance(start, at) < TAP;
      const end: Input = start && isLifted ? { Released: 'Left' } : 'Interrupted';
      send(end, isTap ? 'Tapped' : { Covered: true });
      start = undefined;
    }
  };

  for (const type of ['down', 'move', 'up', 'cancel', 'leave'] as const) {
    canvas.addEventListener(`pointer${type}`, (event) => {
      const isTouch = event.pointerType === 'touch';
      if (type === 'down') canvas.setPointerCapture(event.pointerId);
      document.body.classList.toggle('touch', isTouch);
      (isTouch ? onTouch : onMouse)(event);
    });
  }
  canvas.addEventListener('contextmenu', (event) => {
    event.preventDefault();
  });
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      // A touchpad's pinch comes as small turns with Ctrl.
      const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? (event.ctrlKey ? 20 : 100) : 3;
      const notches = Math.max(-3, Math.min(3, -event.deltaY / notch));
      send({ Moved: place(event) }, { Covered: false }, { Scrolled: notches });
    },
    { passive: false },
  );
}

/** The world follows the point between the first two fingers, and grows as they part. */
function pinch([a, b]: Pair[], [c, d]: Pair[]): Input[] {
  if (!a || !b || !c || !d) return [];
  const [from, to] = [middle(a, b), middle(c, d)];
  return [
    { Panned: [to[0] - from[0], to[1] - from[1]] },
    { Moved: to },
    { Covered: false },
    { Pinched: Math.max(distance(c, d), 1) / Math.max(distance(a, b), 1) },
    { Covered: true },
  ];
}

function middle(a: Pair, b: Pair): Pair {
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

function distance(a: Pair, b: Pair): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
