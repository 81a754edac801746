// Makes and finds elements. Text only ever goes into the page as text nodes, so that a name from a
// blueprint or a file cannot become markup.

type Child = Node | string | null | undefined | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/** Replaces all that is in an element. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((it): it is Node | string => Boolean(it)));
}

export function byId(id: string): HTMLElement;
export function byId<T extends HTMLElement>(id: string, type: new () => T): T;
export function byId(id: string, type: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export function button(onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return element('button', { type: 'button', onclick }, ...children);
}

export function dim(...children: Child[]): HTMLElement {
  return element('span', { className: 'dim' }, ...children);
}

/** Someone's own name for something: cut to a length, and kept from reordering the text around it. */
export function name(text: string): HTMLElement {
  return element('bdi', {}, text.length > 120 ? `${text.slice(0, 120)}…` : text);
}

/** The rows of a table whose first row is its headings. */
export function rows(headings: string[], body: Child[][]): HTMLElement[] {
  const row = (tag: 'th' | 'td', cells: Child[]): HTMLElement =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  return [row('th', headings), ...body.map((cells) => row('td', cells))];
}

/** The entries of a description list. */
export function terms(pairs: [string, string][]): HTMLElement[] {
  return pairs.flatMap(([term, text]) => [element('dt', {}, term), element('dd', {}, text)]);
}

/** Gives a function that calls `show` only with a value that differs from the last. */
export function onChange<T>(show: (value: T) => void): (value: T) => void {
  let last: string | undefined;
  return (value) => {
    const now = JSON.stringify(value);
    if (now !== last) show(value);
    last = now;
  };
}

export function count(number: number): string {
  return Math.round(number).toLocaleString('en');
}

export function counted(number: number, one: string, many = `${one}s`): string {
  return `${count(number)} ${number === 1 ? one : many}`;
}

export function rgb([red, green, blue]: readonly number[]): string {
  return `rgb(${red} ${green} ${blue})`;
}
