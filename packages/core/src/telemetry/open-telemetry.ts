import {
  context,
  type MeterProvider,
  metrics,
  type ObservableCallback,
  SpanStatusCode,
  trace,
  type TracerProvider,
} from '@opentelemetry/api';
import { checkKeys } from '../definition/check-options.js';
import type { Telemetry } from '../runtime/hooks.js';
import { type Instruments, instrumentsOf } from './instruments.js';
import { contextOf, traceTextOf } from './trace-text.js';
import { runTraced } from './traced-method.js';

/** Options of `openTelemetry`. */
export interface OpenTelemetryOptions {
  /** In place of the global one. */
  readonly tracerProvider?: TracerProvider;
  /** In place of the global one, which must be registered before the engine opens. */
  readonly meterProvider?: MeterProvider;
}

const SCOPE = 'backstep';

/** Reports an engine's work as OpenTelemetry spans and metrics. Give it to `Engine.open` as `telemetry`. */
export function openTelemetry(options: OpenTelemetryOptions = {}): Telemetry {
  checkKeys(options, ['tracerProvider', 'meterProvider'], 'openTelemetry()');
  const tracer = (options.tracerProvider ?? trace).getTracer(SCOPE);
  let made: Instruments | undefined;
  // Unlike a tracer, a meter that is taken before the SDK has started stays silent for good.
  const instruments = (): Instruments => (made ??= instrumentsOf((options.meterProvider ?? metrics).getMeter(SCOPE)));
  return {
    begin({ instanceId, process, callerTrace }) {
      const attributes = { 'backstep.process': process, 'backstep.instance.id': instanceId };
      const parent = callerTrace === undefined ? context.active() : contextOf(callerTrace);
      // It ends at once, as no span can stay open through a restart.
      const span = tracer.startSpan(`start ${process}`, { attributes }, parent);
      span.end();
      return traceTextOf(span);
    },
    intercept: (call, proceed) => runTraced(tracer, instruments().methods, call, proceed),
    end({ instanceId, process, status, trace: text }) {
      const labels = { 'backstep.process': process, 'backstep.status': status };
      const attributes = { ...labels, 'backstep.instance.id': instanceId };
      const span = tracer.startSpan(`end ${process}`, { attributes }, contextOf(text));
      if (status === 'failed') span.setStatus({ code: SpanStatusCode.ERROR });
      span.end();
      instruments().ends.add(1, labels);
    },
    late: (process, ms) => instruments().lateness.record(ms / 1000, { 'backstep.process': process }),
    watch(backlog) {
      const observe: ObservableCallback = async (result) => {
        for (const [process, count] of await backlog()) result.observe(count, { 'backstep.process': process });
      };
      instruments().backlog.addCallback(observe);
      return () => instruments().backlog.removeCallback(observe);
    },
  };
}
