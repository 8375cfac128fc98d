import { invalidOption } from '../definition/check-options.js';

/** Transforms all that an engine stores of an instance's data, as by encrypting it. Both methods are synchronous. */
export interface PayloadCodec {
  /** Gives the text to store: well-formed Unicode without control characters, such as base64. */
  encode(text: string): string;
  /** Reverses `encode`. Throws if it cannot, with a message that says what is lacking and holds no secret. */
  decode(stored: string): string;
}

const SAMPLE = '{"sample":"é€😀"}\n\t';

/** A codec that cannot read its own output would lose every instance, so it is tried before anything is stored. */
export function checkCodec(codec: PayloadCodec): PayloadCodec {
  if (typeof codec?.encode !== 'function' || typeof codec.decode !== 'function')
    throw invalidOption('`codec` needs the methods encode and decode. Use aesGcm({ keys, current }).');
  const stored: unknown = codec.encode(SAMPLE);
  if (typeof stored !== 'string' || /[^\P{Cc}\t\n]|\p{Cs}/u.test(stored))
    throw invalidOption('`codec.encode` must synchronously return text without control characters, such as base64.');
  if (codec.decode(stored) !== SAMPLE)
    throw invalidOption('`codec.decode` must synchronously return the very text that `codec.encode` was given.');
  return codec;
}
