import { BackstepError } from '../errors.js';
import { show } from './faults.js';
import type { ProcessClass } from './graph.js';
import {
  currentService,
  injecting,
  type Resolver,
  resolverFor,
  type ServiceContainer,
  type ServiceId,
} from './services.js';

export type { ServiceContainer, ServiceId };

/**
 * Takes a service from the engine's container, in the initialiser of a field of a process or of another service.
 * Such a field is never stored.
 */
export function inject<T>(id: ServiceId<T>): T {
  if (id === undefined || id === null) {
    throw new BackstepError('UNKNOWN_SERVICE', `inject() was given ${show(id)}. Check for a circular import.`);
  }
  return currentService(id) as T;
}

/** Makes the objects of one process class. */
export interface Instantiator {
  /** A new object, with its initial variables and its services. */
  create(): object;
  /** The fields that hold a service. */
  readonly injected: ReadonlySet<string>;
}

/** With no container, services come from typedi's global one. */
export function instantiator(processClass: ProcessClass, container: ServiceContainer | undefined): Instantiator {
  const resolver = resolverFor(container);
  const construct = () => new processClass();
  let injected: ReadonlySet<string> | undefined;
  return {
    create: () => injecting(resolver, construct),
    get injected() {
      return (injected ??= new Set(rehearse(processClass)?.injected ?? injectedOneByOne(processClass, resolver)));
    },
  };
}

/**
 * Constructs a class with stand-ins for its services, and sees which fields hold one. Gives nothing if an initialiser
 * throws. `real` may serve some of the calls to `inject` instead.
 */
export function rehearse(
  processClass: ProcessClass,
  real?: { readonly resolver: Resolver; readonly exceptCall: number },
): { instance: object; injected: string[] } | undefined {
  const service = standIn();
  let calls = 0;
  const resolver: Resolver = (id) => (real && calls++ !== real.exceptCall ? real.resolver(id) : service);
  try {
    const instance = injecting(resolver, () => new processClass());
    return { instance, injected: Object.keys(instance).filter((field) => Reflect.get(instance, field) === service) };
  } catch {
    return undefined;
  }
}

/** For initialisers that need a real value, as in `new URL(inject(BASE_URL))`: one stand-in at a time. */
function injectedOneByOne(processClass: ProcessClass, resolver: Resolver): string[] {
  const services: unknown[] = [];
  const recording: Resolver = (id) => services[services.push(resolver(id)) - 1];
  const instance = injecting(recording, () => new processClass());
  return services.flatMap(
    (service, exceptCall) =>
      rehearse(processClass, { resolver, exceptCall })?.injected ??
      Object.keys(instance).filter((field) => Reflect.get(instance, field) === service && isHeldBy(field, exceptCall)),
  );

  /** A primitive may equal an ordinary field by chance, so it must also follow a change of the service's value. */
  function isHeldBy(field: string, call: number): boolean {
    const service = services[call];
    if (Object(service) === service) return true;
    const boxed: unknown = Object(service);
    let calls = 0;
    const boxing: Resolver = (id) => (calls++ === call ? boxed : resolver(id));
    try {
      return (
        Reflect.get(
          injecting(boxing, () => new processClass()),
          field,
        ) === boxed
      );
    } catch {
      return true;
    }
  }
}

/** Bears whatever an initialiser does with a service. What is derived from it is another stand-in, so a variable. */
function standIn(): unknown {
  return new Proxy(function () {}, {
    get(_, key) {
      if (key === Symbol.toPrimitive) return () => 0;
      if (key === Symbol.iterator) return () => [].values();
      return standIn();
    },
    apply: standIn,
    construct: () => standIn() as object,
  });
}
