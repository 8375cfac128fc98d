import type { StandardSchemaV1 } from '@standard-schema/spec';
import { processDeclarationsOf } from './metadata.js';
import type { ProcessOptions } from './options.js';

/** What a caller can tell of a process without looking inside it. */
export interface ProcessSignature {
  readonly name: string;
  readonly version: number;
  readonly inMemory: boolean;
  readonly input: StandardSchemaV1 | undefined;
}

/**
 * Reads a class's own `@Process`, for tools that find processes or stand in for them. Any other value gives `undefined`.
 * Unlike `outlineOf`, it checks nothing and needs no callees.
 */
export function signatureOf(value: unknown): ProcessSignature | undefined {
  const [declaration] = processDeclarationsOf(value);
  if (declaration === undefined) return undefined;
  const { version = 1, inMemory = false, input } = (declaration.options ?? {}) as ProcessOptions;
  return { name: declaration.subject as string, version, inMemory, input };
}
