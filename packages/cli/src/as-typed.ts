// What operators type or paste, read in one way for the command and the inspector.
import { BackstepError, type Engine } from '@backstep/core';

/** Reads `name=value`, without the spaces around either. Gives nothing for other text. */
export function attributeOf(text: string): [name: string, value: string] | undefined {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text.trim()) ?? [];
  return name === undefined ? undefined : [name.trim(), value.trim()];
}

/** Drops the white space that was copied with an id, unless an instance has that very id. */
export async function idOf(engine: Engine, text: string): Promise<string> {
  const bare = text.trim();
  if (bare === text) return text;
  try {
    return (await engine.handle(text).inspect()).id;
  } catch (error) {
    if (error instanceof BackstepError && ['UNKNOWN_INSTANCE', 'INVALID_ID'].includes(error.code)) return bare;
    throw error;
  }
}
