export type { StoreTypes } from './definition/context.js';
export * from './errors.js';
export type * from './store/contract.js';
export { MemoryStore } from './store/memory-store.js';
export * from './store/records.js';
