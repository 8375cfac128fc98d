import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { BackstepError } from '@backstep/core';
import { fromJson } from '../json.js';
import type { Invocation } from './invocation.js';

const FIX = `Give UTF-8 JSON as an argument ('{"a":1}', '"text"'), as @FILE, or as - for standard input.`;

/** Reads a value that is given as JSON, as `@FILE`, or as `-` for standard input. */
export async function readPayload({ terminal }: Invocation, given: string | undefined): Promise<unknown> {
  if (given === undefined) return undefined;
  const file = given.startsWith('@') ? given.slice(1) : undefined;
  const source = file ?? (given === '-' ? 'standard input' : 'the argument');
  try {
    if (file === undefined && given !== '-') return fromJson(given);
    const bytes = await (file === undefined ? buffer(terminal.io.stdin) : readFile(file));
    return fromJson(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new BackstepError('INVALID_JSON', `Cannot read JSON from ${source}: ${(error as Error).message}\n${FIX}`);
  }
}

export async function readVariables(invocation: Invocation): Promise<Record<string, unknown> | undefined> {
  const variables = await readPayload(invocation, invocation.flags.variables);
  if (variables === undefined || (variables !== null && Object.getPrototypeOf(variables) === Object.prototype))
    return variables as Record<string, unknown> | undefined;
  throw new BackstepError('INVALID_USAGE', `--variables takes an object, such as '{"card":"tok_2"}'.`);
}
