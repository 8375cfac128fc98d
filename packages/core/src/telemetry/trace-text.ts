import { type Context, createTraceState, isSpanContextValid, ROOT_CONTEXT, type Span, trace } from '@opentelemetry/api';

/** What an instance stores of the span that started it. Nothing if no tracer is at work. */
export function traceTextOf(span: Span): string | undefined {
  const spanContext = span.spanContext();
  if (!isSpanContextValid(spanContext)) return undefined;
  const { traceId, spanId, traceFlags, traceState } = spanContext;
  return [traceId, spanId, traceFlags, traceState?.serialize() ?? ''].join('-');
}

/** The context of an instance's spans. It is never built on the active one, which may be that of another instance. */
export function contextOf(text: string | undefined): Context {
  if (text === undefined) return ROOT_CONTEXT;
  const [traceId = '', spanId = '', flags, ...state] = text.split('-');
  const traceState = createTraceState(state.join('-'));
  return trace.setSpanContext(ROOT_CONTEXT, { traceId, spanId, traceFlags: Number(flags), traceState, isRemote: true });
}
