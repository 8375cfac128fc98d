import type { Dialect } from '../dialect.js';
import { loadedJson } from '../operations/rows.js';
import { isOf, receive, takeLease, verdict } from '../operations/rules.js';
import { ENTRY_POINT, NOTIFY, syntax } from './syntax.js';

/** The row is locked by a statement of its own, so that the next ones see all that earlier senders stored. */
export const SEND_ROUTINE = `
  CREATE FUNCTION backstep_send(
    _now float8, _id text, _key text, _body text, _max_stored float8, _processes jsonb, _lease_ms float8,
    _process text DEFAULT NULL, _version bigint DEFAULT NULL
  ) RETURNS SETOF json ${ENTRY_POINT} AS $$
  DECLARE
    _verdict text;
    _claims boolean;
    _leased boolean;
    _seq bigint;
  BEGIN
    PERFORM FROM backstep_instances t WHERE t.id = _id AND ${isOf('_process', '_version')} FOR NO KEY UPDATE;
    IF NOT FOUND THEN RETURN; END IF;
    SELECT ${verdict('_key', '_max_stored')}, t.leased, NOT t.leased AND EXISTS (
        SELECT FROM jsonb_array_elements(_processes) e WHERE e.value = jsonb_build_array(t.process, t.version))
      INTO _verdict, _leased, _claims FROM backstep_instances t WHERE t.id = _id;
    IF _verdict <> 'stored' THEN
      RETURN NEXT json_build_array(_verdict);
      RETURN;
    END IF;

    IF _claims THEN
      UPDATE backstep_instances SET received = received + 1, ${takeLease('_now + _lease_ms')}
        WHERE id = _id RETURNING received INTO _seq;
    ELSE
      UPDATE backstep_instances SET ${receive('_now')} WHERE id = _id RETURNING received INTO _seq;
      IF NOT _leased THEN ${NOTIFY}; END IF;
    END IF;
    INSERT INTO backstep_messages (instance_id, seq, sent_at, body) VALUES (_id, _seq, _now, _body);
    IF _key IS NOT NULL THEN INSERT INTO backstep_message_keys (instance_id, key) VALUES (_id, _key); END IF;
    RETURN NEXT json_build_array(_verdict, _seq,
      (SELECT ${loadedJson(syntax)} FROM backstep_instances t WHERE _claims AND t.id = _id));
  END $$;`;

const SEND = `SELECT backstep_send(${syntax.now}, $2, $3, $4, $5, $6, $7, $8, $9)`;

export const send: Dialect['send'] = (session, parameters) => session.query(SEND, parameters);
