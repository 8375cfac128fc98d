import { inspect } from 'node:util';

const OBEYED = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** One line in which whatever a terminal would obey is spelled out, in a way that JSON reads too. */
export function asLine(text: string): string {
  return text.replace(OBEYED, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** As `asLine`, but line feeds stay. */
export function asLines(text: string): string {
  return text.split('\n').map(asLine).join('\n');
}

/** A stored value, whole, over as many lines as it needs. */
export function readable(value: unknown): string {
  return inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: 100 });
}

/** What was thrown and its causes, with no stack. */
export function summaryOf(thrown: unknown, describe = (error: Error) => `${error.name}: ${error.message}`): string {
  const chain = new Set([thrown]);
  for (const link of chain) if (link instanceof Error && link.cause !== undefined) chain.add(link.cause);
  return [...chain]
    .map((link) => (link instanceof Error ? describe(link) : inspect(link, { breakLength: Infinity })))
    .join('; caused by ');
}

export function counted(count: number, noun = 'instance'): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}
