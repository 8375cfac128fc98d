import { context, type Histogram, SpanStatusCode, trace, type Tracer } from '@opentelemetry/api';
import type { MethodCall } from '../runtime/hooks.js';
import { contextOf } from './trace-text.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs a method inside a span, and records how long it took. A synchronous method stays synchronous. */
export function runTraced(tracer: Tracer, durations: Histogram, call: MethodCall, proceed: () => unknown): unknown {
  const labels = { 'backstep.process': call.process, 'backstep.method': call.method, 'backstep.kind': call.kind };
  const attributes = { ...labels, 'backstep.instance.id': call.instanceId, 'backstep.attempt': call.attempt };
  const parent = contextOf(call.trace);
  const span = tracer.startSpan(`${call.process}.${call.method}`, { attributes }, parent);
  const startedAt = performance.now();
  let isOver = false;
  let timer: NodeJS.Timeout | undefined;

  const finish = (errorType?: string): void => {
    if (isOver) return;
    isOver = true;
    clearTimeout(timer);
    const failure = errorType === undefined ? {} : { 'error.type': errorType };
    if (errorType !== undefined) span.setAttributes(failure).setStatus({ code: SpanStatusCode.ERROR });
    span.end();
    durations.record((performance.now() - startedAt) / 1000, { ...labels, ...failure });
  };
  const succeed = (result: unknown): unknown => {
    finish();
    return result;
  };
  const fail = (error: unknown): never => {
    finish(typeOf(error));
    throw error;
  };

  return context.with(trace.setSpan(parent, span), () => {
    try {
      const result = proceed();
      if (typeof (result as PromiseLike<unknown> | undefined)?.then !== 'function') return succeed(result);
      // A method that hangs past its timeout would otherwise never export its span.
      if (call.timeoutMs !== undefined && call.timeoutMs <= LONGEST_TIMER_MS)
        timer = setTimeout(finish, call.timeoutMs, 'NodeTimeoutError').unref();
      return Promise.resolve(result).then(succeed, fail);
    } catch (error) {
      return fail(error);
    }
  });
}

/** Only the class is told, since an error's message, stack and fields often quote a payload. */
function typeOf(error: unknown): string {
  return error instanceof Error ? error.constructor.name : '_OTHER';
}
