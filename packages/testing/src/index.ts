export { storeConformance, type ConformanceCase, type MakeStore } from './conformance/index.js';
export type { FailOptions } from './harness/faults.js';
export { createHarness, type Harness } from './harness/harness.js';
export type { HarnessHandle } from './harness/harness-handle.js';
export type { HarnessOptions, RestartOptions } from './harness/options.js';
export { Coverage, type CoverageReport } from './harness/coverage.js';
export type { ProcessMethod } from './harness/outlines.js';
export type { Stub } from './harness/stubs.js';
export {
  exploreCrashes,
  type CrashSetup,
  type CrashSummary,
  type ExploreOptions,
} from './exploration/explore-crashes.js';
