// A visitor to the playground, who sees only what is on the screen.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { PNG } from 'pngjs';

import { BUILT, launch, serve } from './browser.js';

export const SITE = join(BUILT, 'site');

/** The colours of the art. */
export const [GROUND, SOURCE, SINK, RUBBER, MARK] = [
  0x2c3640, 0x55b87a, 0xe4645c, 0x191e25, 0xf1a56a,
];

/** How many milliseconds anything may take to come true. */
const PATIENCE = 120_000;

const [browser, server] = await Promise.all([launch(), serve(SITE)]);
after(() => Promise.all([browser.close(), server.close()]));

/** Opens the playground in a browser that has never seen it. Any uncaught error fails the test. */
export async function visit(t, { url = `${server.url}/index.html`, before, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 700 }, ...options });
  const errors = [];
  context.setDefaultTimeout(PATIENCE);
  context.on('weberror', (it) => errors.push(it.error().stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await context.addInitScript(interceptAnswers);
  if (before) await context.addInitScript(before);
  return Visitor.at(context, url);
}

/**
 * Runs in the page. It notes in `answered` which jobs the workers have ended, and keeps back their
 * answers to the job that `withheld` names.
 */
function interceptAnswers() {
  const answered = (globalThis.answered = new Set());
  const withheld = (globalThis.withheld = { job: null, deliveries: [] });
  globalThis.Worker = class extends Worker {
    #jobs = new Map();

    constructor(script) {
      super(script);
      this.addEventListener('message', (event) => {
        const { data } = event;
        const job = this.#jobs.get(data.id);
        answered.add(job);
        if (job !== withheld.job) return;
        event.stopImmediatePropagation();
        withheld.deliveries.push(() => this.dispatchEvent(new MessageEvent('message', { data })));
      });
    }

    postMessage(message, transfer) {
      this.#jobs.set(message.id, message.path?.[0]);
      super.postMessage(message, transfer);
    }
  };
}

export class Visitor {
  constructor(page) {
    this.page = page;
  }

  static async at(context, url) {
    const visitor = new Visitor(await context.newPage());
    await visitor.page.goto(url);
    await visitor.sees('#items', /\d/);
    return visitor;
  }

  /** Waits until a function's result is truthy, and returns that. */
  async until(what, attempt) {
    for (const start = Date.now(); Date.now() - start < PATIENCE; await setTimeout(50)) {
      const result = await attempt();
      if (result) return result;
    }
    assert.fail(`gave up waiting for ${what}, with the page saying: ${await this.text('body')}`);
  }

  /** What can be read of an element, on one line. */
  async text(selector) {
    const shown = await this.page.locator(selector).filter({ visible: true }).allInnerTexts();
    return shown.join(' ').replace(/\s+/g, ' ');
  }

  sees(selector, pattern) {
    return this.until(`${pattern} in ${selector}`, async () =>
      (await this.text(selector)).match(pattern),
    );
  }

  async number(selector) {
    return Number((await this.page.textContent(selector)).replaceAll(',', ''));
  }

  /** Waits until all that has been done so far has been through the worker and is on the screen. */
  async settles() {
    await this.page.evaluate(async () => {
      const gl = WebGL2RenderingContext.prototype;
      const { clear } = gl;
      await new Promise((resolve) => {
        let frames = 0;
        gl.clear = function (mask) {
          clear.call(this, mask);
          if (++frames === 3) resolve();
        };
      });
      gl.clear = clear;
    });
  }

  /** Acts before a worker's job is seen to end, however fast the machine is. */
  async outruns(job, act) {
    await this.page.evaluate((job) => (globalThis.withheld.job = job), job);
    const result = await act();
    await this.page.evaluate(() => {
      globalThis.withheld.job = null;
      for (const deliver of globalThis.withheld.deliveries.splice(0)) deliver();
    });
    return result;
  }

  /** Acts, and then waits until a worker has ended a job. */
  async awaits(job, act) {
    await this.page.evaluate(() => globalThis.answered.clear());
    await act();
    await this.until(`the end of ${job}`, () =>
      this.page.evaluate((job) => globalThis.answered.has(job), job),
    );
  }

  /** Whether the page would be left with no question. */
  mayLeave() {
    return this.page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
  }

  /** Waits until the browser has stored all that has been done, so that the page may be left. */
  isSafe() {
    return this.until('the work to be stored', () => this.mayLeave());
  }

  presses(name) {
    return this.page
      .getByRole('button', { name, exact: typeof name === 'string' })
      .first()
      .click();
  }

  async opens(example) {
    await this.presses('Gallery');
    await this.presses(new RegExp(`^${example}`));
    await this.sees('#title', example);
    await this.settles();
  }

  async drags(points, button = 'left') {
    await this.page.mouse.move(...points[0]);
    await this.page.mouse.down({ button });
    for (const point of points) await this.page.mouse.move(...point);
    await this.page.mouse.up({ button });
  }

  /** The title of the card for a pixel, or nothing if it has none. */
  async inspects(point) {
    await this.page.mouse.move(...point);
    await this.settles();
    return this.text('#card-title');
  }

  pastes(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
  }

  /** Drops a file of some bytes, or of so many zeros. */
  drops(name, contents) {
    const bytes = typeof contents === 'number' ? contents : [...Buffer.from(contents)];
    return this.page.evaluate(
      ([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      [name, bytes],
    );
  }

  /** The colours of the world's canvas, with all that floats over it hidden. */
  async picture() {
    await this.settles();
    const style = '#upper, #lower, #messages, #pins { visibility: hidden }';
    const clip = await this.page.locator('#world').boundingBox();
    const { data } = PNG.sync.read(await this.page.screenshot({ style, clip }));
    const colours = Array.from({ length: data.length / 4 }, (_, at) => data.readUIntBE(4 * at, 3));
    return {
      count: (colour) => colours.filter((it) => it === colour).length,
      differences: (other) => colours.filter((it, at) => it !== other.colours[at]).length,
      colours,
    };
  }
}
