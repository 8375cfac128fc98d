import test from 'ava';
import { Container, ContainerInstance, Token } from 'typedi';
import { compile } from '../src/definition/compile.js';
import { toMilliseconds } from '../src/definition/duration.js';
import { Group, inject, Node, OnException, Process } from '../src/definition/index.js';
import { instantiator } from '../src/definition/inject.js';
import { outlineOf } from '../src/definition/outline.js';

test('durations are read as people type them', (t) => {
  const typed = { '5 minutes': 3e5, '1.5h': 54e5, '1h30m': 54e5, ' 30S ': 3e4, '2 weeks': 12096e5, '1.1s': 1100 };
  for (const [text, ms] of Object.entries(typed)) t.is(toMilliseconds(text, 'lease'), ms);
});

test('ambiguous or impossible durations are refused', (t) => {
  for (const value of [-1, NaN, Infinity, '', '30', '-5s', '1M', '2 months', '1y', '1h30', '1,5h', null]) {
    t.throws(() => toMilliseconds(value, 'lease'), { code: 'INVALID_DURATION', message: /^lease is/ });
  }
});

test("an override keeps its place, and a subclass's nodes follow", (t) => {
  class Base {
    @Node({ receive: true }) a() {}
    @Node({ receive: true }) b() {}
  }
  @Process('sub')
  class Sub extends Base {
    @Node() c() {}
    @Node() b() {}
    a() {}
  }
  const { root, messages } = outlineOf(compile([Sub])[0]);
  t.deepEqual(
    root.children.map(({ name }) => name),
    ['a', 'b', 'c'],
  );
  t.deepEqual(messages, ['a']);
});

test('an outline survives JSON, and shows a path under its handler', (t) => {
  @Process('a')
  class A {
    @Group('each', { forEach: () => [], parallel: 'all' })
    @OnException({ retry: 2, path: 'recover' })
    @OnException()
    @Node()
    a() {}
    @Node() recover() {}
  }
  const outline = outlineOf(compile([A])[0]);
  t.deepEqual(JSON.parse(JSON.stringify(outline)), outline);
  t.is(outline.root.children.length, 1);
  const handlers = [{ key: 'a', path: { name: 'recover' }, retry: { count: 2 } }, { key: 'a#2' }];
  t.like(outline.root.children[0], { concurrency: 'unlimited', children: [{ handlers }] });
});

test('injected fields are told from ordinary ones of equal value', (t) => {
  const URL_TOKEN = new Token('url');
  Container.set(URL_TOKEN, 'file:///a');
  class Plain {
    url = inject(URL_TOKEN);
    same = 'file:///a';
    unresolved = inject(new Token('unregistered'));
  }
  class Parsing {
    url = inject(URL_TOKEN);
    same = 'file:///a';
    path = new URL(inject(URL_TOKEN)).pathname;
  }
  const container = new ContainerInstance('own');
  t.deepEqual([...instantiator(Plain, container).injected], ['url', 'unresolved']);
  t.deepEqual([...instantiator(Parsing, container).injected], ['url']);
  t.throws(() => instantiator(Plain, container).create(), { code: 'UNKNOWN_SERVICE', message: /unregistered/ });
});

test('fakes reach nested services and stay in their container', (t) => {
  class Gateway {}
  class Audit {
    gateway = inject(Gateway);
  }
  Container.set({ id: Audit, type: Audit });
  class Payments {
    gateway = inject(Gateway);
    audit = Container.get(Audit);
  }
  class Order {
    payments = inject(Payments);
  }
  const fake = {};
  const faked = instantiator(Order, new ContainerInstance('faked').set(Gateway, fake));
  t.is(faked.create().payments.gateway, fake);
  t.is(faked.create().payments, faked.create().payments);
  t.true(Container.get(Audit).gateway instanceof Gateway);
  t.true(instantiator(Order, undefined).create().payments.gateway instanceof Gateway);
});

test('services that inject each other get an error that names them', (t) => {
  class Hen {
    egg = inject(Egg);
  }
  class Egg {
    hen = inject(Hen);
  }
  t.throws(() => inject(Hen), { code: 'SERVICE_CYCLE', message: /'Hen' -> 'Egg' -> 'Hen'/ });
});
