import { visible } from './wording.js';

/** Makes any text safe as XML content or as an attribute's value. */
export function escape(text: string): string {
  return visible(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** An element. Attribute values are escaped here; children are markup already. */
export function tag(
  name: string,
  attributes: Record<string, string | number | undefined>,
  ...children: string[]
): string {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escape(String(value))}"`,
  );
  return `<${name}${pairs.join('')}>${children.join('')}</${name}>`;
}

/** A `class` value, with the prefix that keeps it apart from a page's own. */
export function classes(...names: (string | false | undefined)[]): string {
  return names
    .filter(Boolean)
    .map((name) => `d-${name}`)
    .join(' ');
}

/** Moves markup. */
export function moved({ x, y }: { x: number; y: number }, ...children: string[]): string {
  return tag('g', { transform: `translate(${x} ${y})` }, ...children);
}
