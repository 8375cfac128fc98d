export { acceptAll, acceptProcesses, type SnapshotAcceptor } from './client/acceptors.js';
export { Engine, type PruneOptions } from './client/engine.js';
export type { StartArgs, StartOptions } from './client/starting.js';
export type { EngineOptions } from './client/engine-options.js';
export type { EngineEvent, StatusEvent } from './client/events.js';
export type { GoBackOptions, Handle, MessageOptions, RequestOptions, UnfreezeOptions } from './client/handle.js';
export type { CountOptions, InstanceQuery, ListedInstance, ListOptions, Page } from './client/listing.js';
export { checkDeploy } from './client/check-deploy.js';
export { outlineOf } from './client/outline-of.js';
export type { GoBackReport, VariableChanges } from './client/past.js';
export type { InstanceView, Step } from './client/views.js';
export { toMilliseconds } from './definition/duration.js';
export * from './definition/index.js';
export { aesGcm, type AesGcmOptions } from './encryption/aes-gcm.js';
export type { PayloadCodec } from './encryption/payload-codec.js';
export {
  BackstepError,
  CancelledError,
  DefinitionError,
  GoBackError,
  type GoBackRefusal,
  NodeTimeoutError,
  ProcessCallError,
  RollbackOnlyError,
  StoreUnavailableError,
  UnhandledProcessError,
  UnstorableValueError,
  VariableConflictError,
} from './errors.js';
export type { StepKind } from './machine/history.js';
export type { Clock, Interceptor, Logger, MethodCall, Telemetry } from './runtime/hooks.js';
export type { Limits } from './runtime/limits.js';
export { openTelemetry, type OpenTelemetryOptions } from './telemetry/open-telemetry.js';
export type { FixedSchedule, ScheduleOptions, SchedulePolicy } from './schedules/declaration.js';
export { tickOf } from './schedules/ticks.js';
export type * from './store/contract.js';
export { MemoryStore } from './store/memory-store.js';
export * from './store/records.js';
export type { StoredTypes } from './variables/codec.js';
