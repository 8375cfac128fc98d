import 'reflect-metadata';

/** One use of a decorator, with its arguments unchecked. */
export interface Declaration {
  readonly decorator: 'Process' | 'Node' | 'Group' | 'OnException' | 'OnTimeout' | 'OnMessage' | 'Compensate';
  /** A process's name, a group's path, or the node that an undo is for. */
  readonly subject?: unknown;
  readonly options?: unknown;
}

/** The decorators on one member of a class, from top to bottom. */
export interface Member {
  readonly name: string;
  readonly isPublicMethod: boolean;
  readonly declarations: Declaration[];
}

// Registered symbols, so that every copy of the package reads what any other wrote.
const MEMBERS = Symbol.for('backstep.members');
const PROCESS = Symbol.for('backstep.process');

// Compilers give standard decorators a `context.metadata` only if this symbol exists.
const METADATA = ((Symbol as { metadata?: symbol }).metadata ??= Symbol.for('Symbol.metadata'));

/** Notes a decorator on a member, given the arguments that either decorator mode passes. */
export function recordMember(declaration: Declaration, [target, key, descriptor]: readonly unknown[]): void {
  if (typeof key === 'object') {
    const context = key as ClassMemberDecoratorContext;
    const isPublicMethod = context.kind === 'method' && !context.static && !context.private;
    add(context.metadata as object, context.name, isPublicMethod, declaration);
  } else {
    const isStatic = typeof target === 'function';
    const isMethod = typeof (descriptor as PropertyDescriptor | undefined)?.value === 'function';
    add(isStatic ? target : (target as object).constructor, key, isMethod && !isStatic, declaration);
  }
}

function add(holder: object, key: unknown, isPublicMethod: boolean, declaration: Declaration): void {
  const members = ownMembers(holder);
  const name = String(key);
  const member = members.get(name) ?? {
    name,
    isPublicMethod: isPublicMethod && typeof key === 'string',
    declarations: [],
  };
  // Stacked decorators are applied from the bottom up.
  member.declarations.unshift(declaration);
  Reflect.defineMetadata(MEMBERS, members.set(name, member), holder);
}

function ownMembers(holder: object): Map<string, Member> {
  return (Reflect.getOwnMetadata(MEMBERS, holder) as Map<string, Member> | undefined) ?? new Map();
}

/** Notes a `@Process` on a class. */
export function recordProcess(declaration: Declaration, target: object): void {
  Reflect.defineMetadata(PROCESS, [declaration, ...processDeclarationsOf(target)], target);
}

/** The class's own uses of `@Process`: a subclass does not inherit its base's identity. */
export function processDeclarationsOf(target: unknown): readonly Declaration[] {
  if (typeof target !== 'function') return [];
  return (Reflect.getOwnMetadata(PROCESS, target) as Declaration[] | undefined) ?? [];
}

/** The name and version in a class's own `@Process`, if it has one. */
export function processNameOf(processClass: unknown): { name: string; version: number } | undefined {
  const [declaration] = processDeclarationsOf(processClass);
  if (typeof declaration?.subject !== 'string') return undefined;
  return {
    name: declaration.subject,
    version: (declaration.options as { version?: number } | undefined)?.version ?? 1,
  };
}

/** A class and its bases, the furthest base first. */
export function lineageOf(target: object): object[] {
  const base: unknown = Object.getPrototypeOf(target);
  return typeof base === 'function' && base !== Function.prototype ? [...lineageOf(base), target] : [target];
}

/** The decorated members in order. An override keeps its place; its decorators, if it has any, replace the base's. */
export function membersOf(processClass: object): Member[] {
  const holders = lineageOf(processClass).flatMap((each) => {
    const metadata = Object.getOwnPropertyDescriptor(each, METADATA)?.value as object | undefined;
    return metadata ? [each, metadata] : [each];
  });
  return [...new Map(holders.flatMap((holder) => [...ownMembers(holder)])).values()];
}
