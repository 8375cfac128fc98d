import { Engine, Node, Process } from '@backstep/core';
import { KnexStore } from '@backstep/store-knex';
import knex from 'knex';
import type { ChainState, Contender, Session } from '../contract.js';

@Process('chain')
class Chain {
  input!: ChainState;
  output?: ChainState;
  count = 0;

  @Node() async add1() {
    this.count = this.input.count + 1;
  }
  @Node() async add2() {
    this.count += 1;
  }
  @Node() async add3() {
    this.count += 1;
  }
  @Node() async add4() {
    this.count += 1;
  }
  @Node() async add5() {
    this.count += 1;
  }
  @Node() async add6() {
    this.count += 1;
  }
  @Node() async add7() {
    this.count += 1;
  }
  @Node() async add8() {
    this.count += 1;
  }
  @Node() async add9() {
    this.count += 1;
  }
  @Node() async add10() {
    this.output = { ...this.input, count: this.count + 1 };
  }
}

async function open(store: KnexStore): Promise<Session> {
  const engine = await Engine.open({ store, processes: [Chain] });
  return { chain: async (state) => (await engine.run(Chain, state))!, close: () => engine.close() };
}

async function openBetterSqlite(filename: string): Promise<Session> {
  const db = knex({ client: 'better-sqlite3', connection: { filename }, useNullAsDefault: true });
  const session = await open(new KnexStore(db));
  return { ...session, close: () => session.close().then(() => db.destroy()) };
}

export default [
  {
    name: 'backstep-sqlite3',
    database: 'sqlite',
    peer: false,
    open: (file) => open(KnexStore.connect(`sqlite:${file}`)),
  },
  { name: 'backstep-better-sqlite3', database: 'sqlite', peer: false, open: openBetterSqlite },
  { name: 'backstep-postgres', database: 'postgres', peer: false, open: (url) => open(KnexStore.connect(url)) },
] satisfies Contender[];
