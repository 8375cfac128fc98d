import type { Dialect } from '../dialect.js';
import {
  checkpoint,
  dueTime,
  dropOtherAttributes,
  ended,
  fence,
  INSERT_INSTANCE,
  insertAttributes,
  release,
  REPLACING_RECORDS,
  show,
} from '../operations/rules.js';
import { syntax } from './syntax.js';

const field = (name: string) => `(NEW.fields ->> '${name}')`;
const has = (name: string) => `json_type(NEW.fields, '$.${name}') IS NOT NULL`;
const each = (name: string) => `json_each(NEW.fields, '$.${name}') e`;

const FENCE = fence('NEW.id', field('epoch'), field('serial'), field('most'));
const CHECKPOINT = checkpoint('NEW.state', field('progressed'));
const RELEASE = release({
  status: field('status'),
  at: field('at'),
  dueAt: field('due'),
  seen: field('seen'),
  now: 'NEW.now',
});

const insertInstance = (id: string, state: string) => `${INSERT_INSTANCE} VALUES (
    ${id}, ${field('process')}, ${field('version')}, coalesce(${field('priority')}, 0),
    ${field('status')}, ${field('at')}, ${field('parent')},
    NEW.now, NEW.now, ${has('lease')},
    coalesce(NEW.now + ${field('lease')}, ${dueTime(field('status'), field('due'), 'NEW.now')}), ${state}
  ) ON CONFLICT (id) DO NOTHING`;

const putRecords = (id: string) => `INSERT INTO backstep_records (instance_id, key, value)
  SELECT ${id}, e.value ->> 0, e.value ->> 1 FROM ${each('put')} WHERE true ${REPLACING_RECORDS}`;

/** Skips the rest of a write that changed nothing, and its RETURNING row with it. */
const THEN_EFFECTS = `SELECT RAISE(IGNORE) WHERE changes() = 0;
  INSERT INTO backstep_do_effects VALUES (NEW.id, NEW.fields, NEW.now);`;

/**
 * SQLite has no procedures, but an INSERT into a view with INSTEAD OF triggers acts as a call. So a batch of any mix is
 * one statement. The triggers of one view never match the same row, as their order is not defined.
 */
export const WRITE_ROUTINES = `
  CREATE VIEW backstep_do_write (place, kind, id, fields, state, now) AS SELECT 0, 0, 0, 0, 0, 0 WHERE false;
  CREATE VIEW backstep_do_effects (id, fields, now) AS SELECT 0, 0, 0 WHERE false;
  CREATE VIEW backstep_do_spawn (parent, fields, now) AS SELECT 0, 0, 0 WHERE false;

  CREATE TRIGGER backstep_create INSTEAD OF INSERT ON backstep_do_write WHEN NEW.kind = 'create' BEGIN
    ${insertInstance('NEW.id', 'NEW.state')};
    ${THEN_EFFECTS}
  END;

  CREATE TRIGGER backstep_update INSTEAD OF INSERT ON backstep_do_write WHEN NEW.kind = 'update' BEGIN
    UPDATE backstep_instances SET ${CHECKPOINT} WHERE ${FENCE};
    ${THEN_EFFECTS}
  END;

  CREATE TRIGGER backstep_release INSTEAD OF INSERT ON backstep_do_write WHEN NEW.kind = 'release' BEGIN
    UPDATE backstep_instances SET ${CHECKPOINT}, ${RELEASE} WHERE ${FENCE};
    ${THEN_EFFECTS}
    DELETE FROM backstep_messages WHERE ${ended(field('status'))} AND instance_id = NEW.id;
  END;

  CREATE TRIGGER backstep_effects INSTEAD OF INSERT ON backstep_do_effects WHEN ${has('effects')} BEGIN
    UPDATE backstep_instances SET version = ${field('version')}
      WHERE ${has('version')} AND id = NEW.id AND version <> ${field('version')};
    UPDATE backstep_instances SET ${show({ status: field('status'), at: field('at'), now: 'NEW.now' })}
      WHERE ${has('shows')} AND id = NEW.id;
    DELETE FROM backstep_records WHERE ${has('remove')} AND rowid IN (
      SELECT t.rowid FROM ${each('remove')} CROSS JOIN backstep_records t
      ON t.instance_id = NEW.id AND t.key >= e.value ->> 0 AND t.key < e.value ->> 1);
    ${putRecords('NEW.id')};
    ${dropOtherAttributes('NEW.id', each('attributes'))} AND ${has('attributes')};
    ${insertAttributes('NEW.id', each('attributes'))};
    DELETE FROM backstep_messages
      WHERE ${has('consume')} AND instance_id = NEW.id AND seq IN (SELECT e.value FROM ${each('consume')});
    INSERT INTO backstep_do_spawn SELECT NEW.id, e.value, NEW.now FROM ${each('spawn')};
    INSERT INTO backstep_do_send (id, key, body, now)
      SELECT e.value ->> 'to', e.value ->> 'key', e.value ->> 'body', NEW.now FROM ${each('send')};
  END;

  CREATE TRIGGER backstep_spawn INSTEAD OF INSERT ON backstep_do_spawn BEGIN
    INSERT INTO backstep_do_send (id, body, now) SELECT NEW.parent, ${field('taken')}, NEW.now
      FROM backstep_instances WHERE ${has('taken')} AND id = ${field('id')};
    ${insertInstance(field('id'), field('state'))};
    SELECT RAISE(IGNORE) WHERE changes() = 0;
    ${putRecords(field('id'))};
    ${insertAttributes(field('id'), each('attributes'))};
  END;`;

const WRITE = `INSERT INTO backstep_do_write
  SELECT key, value ->> 'kind', value ->> 'id', value,
    CAST(substr($3, value ->> 'start', value ->> 'bytes') AS text), ${syntax.now}
  FROM json_each($2)
  RETURNING json_array(place, (SELECT t.received FROM backstep_instances t WHERE t.id = backstep_do_write.id))`;

export const write: Dialect['write'] = async (session, now, { writes, states }) => {
  const counts: number[] = [];
  for (const [place, received] of await session.query<[number, number]>(WRITE, [now, writes, states])) {
    counts[place] = received;
  }
  return counts;
};
