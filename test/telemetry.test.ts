import { inspect } from 'node:util';
import { Engine, MemoryStore, Node, openTelemetry, Process } from '@backstep/core';
import { context, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { InMemoryMetricExporter, MeterProvider, PeriodicExportingMetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import test from 'ava';

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

function observe(t) {
  const spans = new InMemorySpanExporter();
  const tracerProvider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(spans)] });
  const exporter = new InMemoryMetricExporter(1);
  const meterProvider = new MeterProvider({ readers: [new PeriodicExportingMetricReader({ exporter })] });
  t.teardown(() => meterProvider.shutdown());
  const telemetry = openTelemetry({ tracerProvider, meterProvider });
  const store = new MemoryStore();
  return {
    telemetry,
    tracer: tracerProvider.getTracer('test'),
    spans: () => spans.getFinishedSpans(),
    span: (name) => spans.getFinishedSpans().find((span) => span.name === name),
    points: async (name) => {
      await meterProvider.forceFlush();
      const { metrics } = exporter.getMetrics().at(-1).scopeMetrics[0];
      return metrics.find(({ descriptor }) => descriptor.name === name).dataPoints;
    },
    open: async (processes, options = {}) => {
      const engine = await Engine.open({ store, processes, telemetry, ...options });
      t.teardown(() => engine.close());
      return engine;
    },
  };
}

@Process('price')
class Price {
  @Node() async look() {
    await Promise.resolve();
    this.output = trace.getActiveSpan().spanContext().spanId;
  }
}

@Process('order')
class Order {
  @Node() place() {}
  @Node({ receive: true }) paid() {}
  @Node({ call: () => Price }) priced(spanId) {
    this.output = spanId;
  }
}

class Declined extends Error {}

@Process('failing')
class Failing {
  @Node() async charge() {
    throw new Declined(`card ${this.input}`);
  }
}

test("one trace runs from the starter's span through a wait, a restart and a call", async (t) => {
  const { open, tracer, spans, span } = observe(t);
  const first = await open([Order, Price]);
  const request = tracer.startSpan('request');
  const started = await context.with(trace.setSpan(context.active(), request), () => first.start(Order));
  await started.settled();
  await first.close();
  const order = (await open([Order, Price])).handle(started.id);
  await tracer.startActiveSpan('unrelated', () => order.send('paid'));
  const activeInside = await order.result();

  const names = new Map([request, ...spans()].map((each) => [each.spanContext().spanId, each.name]));
  t.deepEqual(Object.fromEntries(spans().map((each) => [each.name, names.get(each.parentSpanContext?.spanId)])), {
    'start order': 'request',
    'order.place': 'start order',
    'order.paid': 'start order',
    'start price': 'start order',
    'price.look': 'start price',
    'end price': 'start price',
    'order.priced': 'start order',
    'end order': 'start order',
  });
  t.is(spans().length, 8);
  t.true(spans().every((each) => each.spanContext().traceId === request.spanContext().traceId));
  t.is(activeInside, span('price.look').spanContext().spanId);
});

test('a synchronous method stays synchronous', (t) => {
  const { telemetry, spans } = observe(t);
  const call = { instanceId: 'a', process: 'p', kind: 'node', method: 'm', attempt: 1 };
  const result = telemetry.intercept(call, () => 7);
  t.is(result, 7);
  t.throws(() => telemetry.intercept(call, () => JSON.parse('')), { instanceOf: SyntaxError });
  t.like(spans(), [{ status: { code: SpanStatusCode.UNSET } }, { attributes: { 'error.type': 'SyntaxError' } }]);
});

test('an error is recorded by its class, without its payload', async (t) => {
  const { open, spans, span, points } = observe(t);
  await t.throwsAsync((await open([Failing])).run(Failing, 'SECRET'));
  t.like(span('failing.charge'), { status: { code: SpanStatusCode.ERROR }, attributes: { 'error.type': 'Declined' } });
  t.is(span('end failing').status.code, SpanStatusCode.ERROR);
  t.notRegex(inspect([spans(), await points('backstep.method.duration')], { depth: 6 }), /SECRET/);
  t.like(await points('backstep.instance.ended'), [{ value: 1, attributes: { 'backstep.status': 'failed' } }]);
});

test('a method that hangs past its timeout still gets its span', async (t) => {
  @Process('hung')
  class Hung {
    @Node({ timeout: 10 }) wait() {
      return new Promise(() => {});
    }
  }
  const { open, span } = observe(t);
  await t.throwsAsync((await open([Hung])).run(Hung));
  t.is(span('hung.wait').attributes['error.type'], 'NodeTimeoutError');
});

test('metrics tell the backlog, the lateness, the methods and the ends', async (t) => {
  const gate = {};
  const entered = new Promise((resolve) => (gate.enter = resolve));
  const opened = new Promise((resolve) => (gate.open = resolve));
  @Process('slow')
  class Slow {
    @Node() work() {
      gate.enter();
      return opened;
    }
  }
  const { open, points } = observe(t);
  const client = await open([Slow], { worker: false });
  const handles = await Promise.all([1, 2, 3].map(() => client.start(Slow)));
  await open([Slow], { concurrency: 1 });
  await entered;
  t.like(await points('backstep.backlog'), [{ value: 2, attributes: { 'backstep.process': 'slow' } }]);
  gate.open();
  await Promise.all(handles.map((handle) => handle.result()));
  t.like(await points('backstep.backlog'), [{ value: 0 }]);
  t.like(await points('backstep.lateness'), [{ value: { count: 3 } }]);
  t.like(await points('backstep.method.duration'), [
    { value: { count: 3 }, attributes: { 'backstep.method': 'work' } },
  ]);
  t.like(await points('backstep.instance.ended'), [{ value: 3, attributes: { 'backstep.status': 'completed' } }]);
});

test('without an SDK, processes run as usual', async (t) => {
  const engine = await observe(t).open([Failing], { telemetry: openTelemetry() });
  t.is((await t.throwsAsync(engine.run(Failing, '1'))).cause.message, 'card 1');
});
