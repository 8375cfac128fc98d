import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const CHROMIUM_MISSING =
  'The program chromium was not found: run `apt-get install chromium`, or set BACKSTEP_TEST_CHROMIUM to its path.';

/** The path of Chromium. */
export function findChromium(): string | undefined {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((directory) => join(directory, 'chromium'));
  return process.env.BACKSTEP_TEST_CHROMIUM || onPath.find((program) => existsSync(program));
}
