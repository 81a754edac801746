// Blueprints for the tests.

import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';

import { ROOT } from './browser.js';

const read = (name) => JSON.parse(readFileSync(`${ROOT}/scenarios/blueprints/${name}.json`));

export const [CIRCUITS, BALANCER] = ['circuits', 'balancer'].map(read);

/** As the game exports it. */
export function packed(json) {
  return `0${deflateSync(JSON.stringify(json)).toString('base64')}`;
}

export function book(...blueprints) {
  return { blueprint_book: { label: 'Notes', blueprints } };
}

export function changed({ blueprint }, changes) {
  return { blueprint: { ...blueprint, ...changes } };
}
