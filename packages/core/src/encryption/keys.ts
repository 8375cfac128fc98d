import { createSecretKey, type KeyObject } from 'node:crypto';
import { BackstepError } from '../errors.js';

const KEY_BYTES = 32;
/** Random keys have about 30 different bytes, and as many different steps from one byte to the next. */
const LEAST_VARIETY = 16;

/** Reads a key as bytes, hex or base64. Its errors never show the key. */
export function readKey(id: string, given: unknown): KeyObject {
  const refuse = (problem: string): BackstepError =>
    new BackstepError('INVALID_KEY', `The key '${id}' ${problem}. Make one with \`openssl rand -base64 32\`.`);
  if (given === undefined || given === '') throw refuse('is not set');
  const bytes = typeof given === 'string' ? bytesOf(given.trim()) : given;
  if (!(bytes instanceof Uint8Array) || bytes.length !== KEY_BYTES)
    throw refuse(`must be ${KEY_BYTES} random bytes: a Buffer, or text in base64 or hex`);
  if (isGuessable(bytes)) throw refuse('is a pattern or a phrase, not random bytes');
  return createSecretKey(bytes);
}

function bytesOf(text: string): Buffer | undefined {
  if (/^[\da-f]{64}$/i.test(text)) return Buffer.from(text, 'hex');
  // Without its padding, base64 could not be told from a passphrase of 43 letters.
  return /^[\w+/-]{43}=$/.test(text) ? Buffer.from(text, 'base64') : undefined;
}

function isGuessable(bytes: Uint8Array): boolean {
  const steps = bytes.map((byte, at) => byte - (bytes[at - 1] ?? 0));
  const isText = bytes.every((byte) => byte < 0x7f && (byte >= 0x20 || byte === 0x0a || byte === 0));
  return isText || new Set(bytes).size < LEAST_VARIETY || new Set(steps).size < LEAST_VARIETY;
}
