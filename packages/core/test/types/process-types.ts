import { Container, ContainerInstance, Token } from 'typedi';
import {
  type Context,
  inject,
  type InputOf,
  type MessageName,
  type NodeName,
  type OutputOf,
  type PayloadArgs,
  type PayloadOf,
  type ServiceContainer,
  type VariablesOf,
} from '../../src/definition/index.js';

type Same<A, B> = [A, B] extends [B, A] ? true : false;

declare class Order {
  input: { id: string };
  output?: number;
  messages: 'shipped' | 'ping';
  charge(ctx: Context): void;
  shipped(parcel: { tracking: string }, ctx: Context): void;
  ping(): void;
}

const url = inject(new Token<string>('url'));

export const facts: true[] = [
  true satisfies Same<InputOf<Order>, { id: string }>,
  true satisfies Same<OutputOf<Order>, number>,
  true satisfies Same<NodeName<Order>, 'charge' | 'shipped' | 'ping'>,
  true satisfies Same<MessageName<Order>, 'shipped' | 'ping'>,
  true satisfies Same<MessageName<Omit<Order, 'messages'>>, NodeName<Order>>,
  true satisfies Same<PayloadOf<Order, 'shipped'>, { tracking: string }>,
  true satisfies Same<keyof VariablesOf<Order>, 'input' | 'output'>,
  true satisfies Same<[InputOf<unknown>, OutputOf<unknown>, PayloadOf<unknown, 'any'>], [unknown, unknown, unknown]>,
  true satisfies Same<MessageName<unknown>, string>,
  true satisfies Same<typeof url, string>,
];

export const noPayload: PayloadArgs<Order, 'ping', object> = [];
// @ts-expect-error: this message needs its payload
export const missingPayload: PayloadArgs<Order, 'shipped', object> = [];

declare const nestApplication: { get<T>(token: (new () => T) | string | symbol, options?: { strict: boolean }): T };
export const containers: ServiceContainer[] = [Container, new ContainerInstance('own'), nestApplication];
