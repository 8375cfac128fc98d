import { type Counter, type Histogram, type Meter, type ObservableGauge, ValueType } from '@opentelemetry/api';

export interface Instruments {
  readonly methods: Histogram;
  readonly ends: Counter;
  readonly lateness: Histogram;
  readonly backlog: ObservableGauge;
}

/** The SDK's default buckets are meant for milliseconds. */
const SECONDS = {
  unit: 's',
  advice: { explicitBucketBoundaries: [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 60, 300, 3600] },
};
const INSTANCES = { unit: '{instance}', valueType: ValueType.INT };

export function instrumentsOf(meter: Meter): Instruments {
  return {
    methods: meter.createHistogram('backstep.method.duration', {
      ...SECONDS,
      description: 'How long nodes, handlers and undos ran',
    }),
    ends: meter.createCounter('backstep.instance.ended', { ...INSTANCES, description: 'Instances that have ended' }),
    lateness: meter.createHistogram('backstep.lateness', {
      ...SECONDS,
      description: 'How long after their time timers fired and queued starts began',
    }),
    backlog: meter.createObservableGauge('backstep.backlog', {
      ...INSTANCES,
      description: 'Instances that wait only for a worker',
    }),
  };
}
