import { leaseRules } from './leases.js';
import { limitRules } from './limits.js';
import { messageRules } from './messages.js';
import { readRules } from './reads.js';
import type { ConformanceCase } from './scene.js';
import { searchRules } from './searches.js';
import { writeRules } from './writes.js';

export type { ConformanceCase, MakeStore } from './scene.js';

/**
 * The rules that every store must keep, for any test runner.
 *
 * @example
 * for (const { name, run } of storeConformance) test(name, () => run(() => new MyStore()));
 */
export const storeConformance: readonly ConformanceCase[] = [
  ...writeRules,
  ...leaseRules,
  ...messageRules,
  ...readRules,
  ...searchRules,
  ...limitRules,
];
