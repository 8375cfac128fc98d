import { BackstepError } from '../errors.js';
import { keyIdOf } from './aes-gcm.js';
import type { PayloadCodec } from './payload-codec.js';

/** Comes before a codec's output in the store. No text of the engine's own begins like this. */
const SEALED = '~sealed~';
/** Comes before a state that the codec could not read, with the reason. It exists only in memory. */
const UNREADABLE = '~unreadable~';

type Unreadable = [reason: string, stored: string];

/** The text to store. A state that could not be read goes back exactly as it came. */
export function seal(codec: PayloadCodec, text: string): string {
  return text.startsWith(UNREADABLE) ? parseUnreadable(text)[1] : SEALED + codec.encode(text);
}

/** Reverses `seal`; text from before the codec was turned on passes. A failure is left to `otherwise`. */
export function unseal<T>(
  codec: PayloadCodec,
  stored: string,
  otherwise: (reason: string, stored: string) => T,
): string | T {
  if (!stored.startsWith(SEALED)) return stored;
  try {
    return codec.decode(stored.slice(SEALED.length));
  } catch (error) {
    return otherwise(error instanceof Error ? error.message : String(error), stored);
  }
}

/** Stands in for a state that the codec could not read, so that its row can still be claimed and frozen. */
export function unreadableState(...unreadable: Unreadable): string {
  return UNREADABLE + JSON.stringify(unreadable);
}

/** Throws if the text is still encoded: the codec failed on it, or the engine has none. */
export function refuseSealed(text: string): void {
  if (text.startsWith(UNREADABLE)) throw unreadablePayload(parseUnreadable(text)[0]);
  if (!text.startsWith(SEALED)) return;
  const id = keyIdOf(text.slice(SEALED.length));
  const need = id === undefined ? 'the codec that wrote it' : `aesGcm() with the key '${id}'`;
  throw unreadablePayload(`This engine has no \`codec\`. Give it ${need}.`);
}

export function unreadablePayload(reason: string): BackstepError {
  const message = `Stored data cannot be decoded. ${reason} Then unfreeze the instance, if it is frozen.`;
  return new BackstepError('UNREADABLE_PAYLOAD', message);
}

function parseUnreadable(text: string): Unreadable {
  return JSON.parse(text.slice(UNREADABLE.length)) as Unreadable;
}
