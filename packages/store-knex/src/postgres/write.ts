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
import { ENTRY_POINT, NOTIFY, syntax } from './syntax.js';

const FIELDS = `kind text, id text, start integer, bytes integer, epoch bigint, serial bigint, progressed boolean,
  process text, version bigint, status text, at text, parent text, lease float8, due float8, seen bigint, most bigint, shows boolean,
  effects boolean, remove json, put json, consume bigint[], spawn json, send json, state text, taken text,
  priority smallint, attributes json`;

const STATE = `convert_from(substr(_states, w.start, w.bytes), 'UTF8')`;
const RELEASE = release({ status: 'w.status', at: 'w.at', dueAt: 'w.due', seen: 'w.seen', now: '_now' });

const update = (
  assignments: string,
) => `UPDATE backstep_instances SET ${checkpoint(STATE, 'w.progressed')} ${assignments}
  WHERE ${fence('w.id', 'w.epoch', 'w.serial', 'w.most')}
  RETURNING received, NOT leased AND due_at <= _now INTO _received, _due`;

const insert = (row: string, state: string) => `${INSERT_INSTANCE} VALUES (
    ${row}.id, ${row}.process, ${row}.version, coalesce(${row}.priority, 0),
    ${row}.status, ${row}.at, ${row}.parent, _now, _now, ${row}.lease IS NOT NULL,
    coalesce(_now + ${row}.lease, ${dueTime(`${row}.status`, `${row}.due`, '_now')}), ${state}
  ) ON CONFLICT (id) DO NOTHING RETURNING received, NOT leased AND due_at <= _now INTO _received, _due`;

const put = (row: string) => `IF ${row}.put IS NOT NULL THEN
    INSERT INTO backstep_records (instance_id, key, value)
      SELECT ${row}.id, e.value ->> 0, e.value ->> 1 FROM json_array_elements(${row}.put) e ${REPLACING_RECORDS};
  END IF;
  IF ${row}.attributes IS NOT NULL THEN ${insertAttributes(`${row}.id`, `json_array_elements(${row}.attributes) e`)}; END IF`;

/** Takes the writes one by one, in the order of their ids. Messages break that order, so their rows are locked first. */
export const WRITE_ROUTINE = `
  CREATE FUNCTION backstep_write(_now float8, _writes json, _states bytea, _touched json, _shared boolean)
  RETURNS json ${ENTRY_POINT} AS $$
  DECLARE
    w record;
    child record;
    _item json;
    _received bigint;
    _due boolean;
    _counts bigint[] := '{}';
  BEGIN
    -- An application's transaction may hold one row for long, and the rest of the batch must not wait for that.
    IF _shared THEN PERFORM set_config('lock_timeout', '100ms', true); END IF;
    IF _touched IS NOT NULL THEN
      PERFORM FROM backstep_instances WHERE id = ANY (ARRAY(SELECT json_array_elements_text(_touched)))
        ORDER BY id FOR NO KEY UPDATE;
    END IF;

    FOR w IN SELECT * FROM json_to_recordset(_writes) AS (${FIELDS}) LOOP
      IF w.kind = 'update' THEN
        ${update('')};
      ELSIF w.kind = 'create' THEN
        ${insert('w', STATE)};
      ELSE
        ${update(`, ${RELEASE}`)};
        IF _received > 0 AND ${ended('w.status')} THEN DELETE FROM backstep_messages WHERE instance_id = w.id; END IF;
      END IF;
      IF _due THEN ${NOTIFY}; END IF;

      IF w.effects AND _received IS NOT NULL THEN
        IF w.kind <> 'create' AND w.version IS NOT NULL THEN
          UPDATE backstep_instances SET version = w.version WHERE id = w.id;
        END IF;
        IF w.shows THEN
          UPDATE backstep_instances SET ${show({ status: 'w.status', at: 'w.at', now: '_now' })} WHERE id = w.id;
        END IF;
        IF w.remove IS NOT NULL THEN
          FOR _item IN SELECT json_array_elements(w.remove) LOOP
            DELETE FROM backstep_records WHERE instance_id = w.id AND key >= _item ->> 0 AND key < _item ->> 1;
          END LOOP;
        END IF;
        IF w.kind <> 'create' AND w.attributes IS NOT NULL THEN
          ${dropOtherAttributes('w.id', 'json_array_elements(w.attributes) e')};
        END IF;
        ${put('w')};
        IF w.consume IS NOT NULL THEN
          DELETE FROM backstep_messages WHERE instance_id = w.id AND seq = ANY (w.consume);
        END IF;
        IF w.spawn IS NOT NULL OR w.send IS NOT NULL THEN
          FOR child IN SELECT * FROM json_to_recordset(w.spawn) AS (${FIELDS}) LOOP
            ${insert('child', 'child.state')};
            IF FOUND THEN
              ${put('child')};
              IF _due THEN ${NOTIFY}; END IF;
            ELSIF child.taken IS NOT NULL THEN
              PERFORM backstep_send(_now, w.id, NULL, child.taken, NULL, NULL, NULL);
            END IF;
          END LOOP;
          FOR _item IN SELECT json_array_elements(w.send) LOOP
            PERFORM backstep_send(_now, _item ->> 'to', _item ->> 'key', _item ->> 'body', NULL, NULL, NULL);
          END LOOP;
          SELECT received INTO _received FROM backstep_instances WHERE id = w.id;
        END IF;
      END IF;
      _counts := array_append(_counts, _received);
    END LOOP;
    RETURN to_json(_counts);
  END $$;`;

const WRITE = `SELECT backstep_write(${syntax.now}, $2, $3, $4, $5)`;

export const write: Dialect['write'] = async (session, now, { writes, states, touched }, isShared) => {
  const [counts] = await session.query<(number | null)[]>(WRITE, [
    now,
    writes,
    states,
    touched ? JSON.stringify(touched) : null,
    isShared ? 1 : 0,
  ]);
  return counts!;
};
