import { createCipheriv, createDecipheriv, createHmac, type KeyObject, randomBytes } from 'node:crypto';
import { checkKeys, invalidOption } from '../definition/check-options.js';
import { readKey } from './keys.js';
import type { PayloadCodec } from './payload-codec.js';

/** Options of `aesGcm`. */
export interface AesGcmOptions {
  /** Every key that stored data may need, by id: 32 random bytes, as such or in base64 or hex. Ids are stored readably. */
  readonly keys: Readonly<Record<string, Uint8Array | string | undefined>>;
  /** The id of the key that encrypts. */
  readonly current: string;
}

const CIPHER = 'aes-256-gcm';
const SALT_BYTES = 16;
const HEAD_BYTES = SALT_BYTES + 12;
const TAG_BYTES = 16;
const KEY_ID = /^[\w.-]{1,64}$/;

/** A codec that encrypts with AES-256-GCM under the `current` key, and decrypts with any of `keys`. */
export function aesGcm(options: AesGcmOptions): PayloadCodec {
  checkKeys(options, ['keys', 'current'], 'aesGcm()');
  const keys = new Map(Object.entries(options.keys ?? {}).map(([id, key]) => [checkKeyId(id), readKey(id, key)]));
  const { current } = options;
  const currentKey = keys.get(current);
  if (currentKey === undefined)
    throw invalidOption(
      "`current` must be the id of one of `keys`, as in aesGcm({ keys: { k1: key }, current: 'k1' }).",
    );
  return {
    encode: (text) => `aes-gcm:${current}:${encrypt(currentKey, text).toString('base64')}`,
    decode(stored) {
      const id = keyIdOf(stored);
      if (id === undefined) throw new Error('It was not written by aesGcm(). Use the codec that wrote it.');
      const bytes = Buffer.from(stored.slice(stored.lastIndexOf(':') + 1), 'base64');
      const named = keys.get(id);
      // If two keys were used under one id by mistake, listing the second under any other id makes all readable.
      for (const key of named === undefined ? keys.values() : new Set([named, ...keys.values()])) {
        const text = decrypt(key, bytes);
        if (text !== undefined) return text;
      }
      throw new Error(
        named === undefined
          ? `It needs the key '${id}'. Add that to the \`keys\` of aesGcm().`
          : `The key '${id}' is not the one that encrypted it, or the data was altered. Supply the original key.`,
      );
    },
  };
}

/** The id of the key that encrypted a text, if `aesGcm` wrote it. */
export function keyIdOf(stored: string): string | undefined {
  const [scheme, id = ''] = stored.split(':', 2);
  return scheme === 'aes-gcm' && KEY_ID.test(id) ? id : undefined;
}

function checkKeyId(id: string): string {
  if (KEY_ID.test(id)) return id;
  throw invalidOption("The id of a key must be 1 to 64 letters, digits, '.', '_' or '-', such as '2027-01'.");
}

/** Random nonces are safe for 2^32 texts under one key, which a busy engine can reach. So each text has its own key. */
function keyAndNonce(key: KeyObject, head: Buffer): [Buffer, Buffer] {
  const derived = createHmac('sha256', key).update(head.subarray(0, SALT_BYTES)).digest();
  return [derived, head.subarray(SALT_BYTES, HEAD_BYTES)];
}

function encrypt(key: KeyObject, text: string): Buffer {
  const head = randomBytes(HEAD_BYTES);
  const cipher = createCipheriv(CIPHER, ...keyAndNonce(key, head));
  return Buffer.concat([head, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()]);
}

function decrypt(key: KeyObject, bytes: Buffer): string | undefined {
  try {
    const decipher = createDecipheriv(CIPHER, ...keyAndNonce(key, bytes), { authTagLength: TAG_BYTES });
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(HEAD_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
