import 'reflect-metadata';
import { Container, ContainerInstance, type Token } from 'typedi';
import { BackstepError } from '../errors.js';
import { show } from './faults.js';

/** Where services come from: a typedi container, or anything else with a `get`, such as a NestJS application. */
export interface ServiceContainer {
  get(id: never): unknown;
}

/** What names a service: its class, a typedi `Token`, or a key. */
export type ServiceId<T = unknown> = (abstract new (...args: never[]) => T) | Token<T> | string | symbol;

/** Gives the service for an id. */
export type Resolver = (id: unknown) => unknown;

/** The parts of typedi's container that are used here. Its public methods cannot tell how a service is registered. */
interface Typedi {
  get(this: Typedi, id: unknown): unknown;
  set(entry: { id: unknown; factory: () => unknown }): unknown;
  findService(id: unknown): { value: unknown; global: boolean; type: unknown; factory: unknown } | undefined;
}

interface Ambient {
  /** Serves `inject` during a synchronous construction. */
  resolver: Resolver | undefined;
  readonly tracked: WeakSet<object>;
}

// Shared by all copies of the package, since a class may take `inject` from one and be run by another.
const ambient = ((globalThis as Record<symbol, Ambient | undefined>)[Symbol.for('backstep.injection')] ??= {
  resolver: undefined,
  tracked: new WeakSet(),
});
const globalContainer = Container.of() as unknown as Typedi;
const underConstruction: { container: Typedi; id: unknown }[] = [];

track(ContainerInstance.prototype as unknown as Typedi);

/** The service for an id, from whichever container is at work, or else from typedi's global one. */
export function currentService(id: unknown): unknown {
  return ambient.resolver ? ambient.resolver(id) : resolve(globalContainer, id);
}

/** Runs `make` with `inject` served by `resolver`. */
export function injecting<T>(resolver: Resolver, make: () => T): T {
  const outer = ambient.resolver;
  ambient.resolver = resolver;
  try {
    return make();
  } finally {
    ambient.resolver = outer;
  }
}

/** Takes services from a container, by default typedi's global one. */
export function resolverFor(given: ServiceContainer = Container): Resolver {
  const container = 'globalInstance' in given ? given.globalInstance : given;
  if (typeof (container as Partial<Typedi>).findService === 'function') {
    track(Object.getPrototypeOf(container) as Typedi);
    return (id) => resolve(container as Typedi, id);
  }
  // Without `strict: false`, NestJS's ModuleRef sees only the providers of its own module.
  return (id) => (container as { get(id: unknown, options: object): unknown }).get(id, { strict: false });
}

/**
 * typedi does not tell a field's initialiser which container is making the service, so `get` is wrapped to say so.
 * Otherwise a `Container.get` amid another container's work would build a global service out of that one's fakes.
 */
function track(prototype: Typedi): void {
  if (ambient.tracked.has(prototype)) return;
  ambient.tracked.add(prototype);
  const get = Reflect.get(prototype, 'get');
  prototype.get = function (id) {
    const owner = globalContainer.findService(id)?.global ? globalContainer : this;
    return injecting(
      (dependency) => resolve(owner, dependency),
      () => get.call(this, id),
    );
  };
}

function resolve(container: Typedi, id: unknown): unknown {
  const own = container.findService(id);
  // typedi marks a service that is yet to be made with a symbol.
  if (own && typeof own.value !== 'symbol') return own.value;
  const entry = own ?? globalContainer.findService(id);
  if (!entry) register(container, id);
  // A scoped container would try to make a plain value afresh, and fail.
  else if (!own && !entry.type && !entry.factory) return globalContainer.get(id);

  if (underConstruction.some((each) => each.container === container && each.id === id)) {
    const chain = [...underConstruction.map((each) => each.id), id].map(nameOf).join(' -> ');
    throw new BackstepError('SERVICE_CYCLE', `Services inject each other: ${chain}. Move the shared part to a third.`);
  }
  underConstruction.push({ container, id });
  try {
    return container.get(id);
  } finally {
    underConstruction.pop();
  }
}

function register(container: Typedi, id: unknown): void {
  if (typeof id !== 'function' || id.length > 0) {
    const problem = typeof id === 'function' ? 'is not registered, and its constructor takes parameters' : 'is unknown';
    const fix = "Register it with set(id, value) on the engine's container, or on typedi's Container.";
    throw new BackstepError('UNKNOWN_SERVICE', `The service ${nameOf(id)} ${problem}. ${fix}`);
  }
  container.set({ id, factory: () => new (id as new () => unknown)() });
}

function nameOf(id: unknown): string {
  return show((id as { name?: string }).name ?? id);
}
