import type { Dialect } from '../dialect.js';
import { loadedJson } from '../operations/rows.js';
import { isOf, receive, takeLease, verdict } from '../operations/rules.js';
import { syntax } from './syntax.js';

/** Stores a message. A caller that wants to know the verdict works it out and passes it in. */
export const SEND_ROUTINE = `
  CREATE VIEW backstep_do_send (id, key, body, now, verdict, lease_end) AS SELECT 0, 0, 0, 0, 0, 0 WHERE false;

  CREATE TRIGGER backstep_send INSTEAD OF INSERT ON backstep_do_send
  WHEN 'stored' = coalesce(NEW.verdict, (SELECT ${verdict('NEW.key', 'NULL')} FROM backstep_instances t WHERE t.id = NEW.id))
  BEGIN
    UPDATE backstep_instances SET ${receive('NEW.now')} WHERE NEW.lease_end IS NULL AND id = NEW.id;
    UPDATE backstep_instances SET received = received + 1, ${takeLease('NEW.lease_end')}
      WHERE NEW.lease_end IS NOT NULL AND id = NEW.id;
    INSERT INTO backstep_messages (instance_id, seq, sent_at, body)
      SELECT id, received, NEW.now, NEW.body FROM backstep_instances WHERE id = NEW.id;
    INSERT INTO backstep_message_keys (instance_id, key) SELECT NEW.id, NEW.key WHERE NEW.key IS NOT NULL;
  END;`;

const SEND = `INSERT INTO backstep_do_send
  SELECT t.id, $3, $4, ${syntax.now}, ${verdict('$3', '$5')},
    (SELECT ${syntax.now} + $7 FROM json_each($6) e
      WHERE NOT t.leased AND t.process = e.value ->> 0 AND t.version = e.value ->> 1)
  FROM backstep_instances t WHERE t.id = $2 AND ${isOf('$8', '$9')}
  RETURNING (
    SELECT json_array(verdict, t.received, CASE WHEN lease_end IS NOT NULL THEN ${loadedJson(syntax)} END)
    FROM backstep_instances t WHERE t.id = $2)`;

export const send: Dialect['send'] = (session, parameters) => session.query(SEND, parameters);
