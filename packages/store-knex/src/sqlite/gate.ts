import type { Dialect } from '../dialect.js';
import { nextInQueue } from '../operations/rules.js';
import { syntax } from './syntax.js';

const OWN_PLACE = 'instance_id = NEW.id AND gate = NEW.name';

/** One row is one request. */
export const GATE_ROUTINE = `
  CREATE VIEW backstep_do_gate (place, name, id, joins, capacity, priority, wake, now)
    AS SELECT 0, 0, 0, 0, 0, 0, 0, 0 WHERE false;
  CREATE VIEW backstep_do_admit (name, id, wake, now) AS SELECT 0, 0, 0, 0 WHERE false;

  CREATE TRIGGER backstep_gate INSTEAD OF INSERT ON backstep_do_gate BEGIN
    INSERT INTO backstep_gates (name, capacity, wake) VALUES (NEW.name, NEW.capacity, NEW.wake)
      ON CONFLICT (name) DO UPDATE SET capacity = NEW.capacity, wake = NEW.wake, tickets = tickets + 1,
        inside = inside - (NOT NEW.joins AND EXISTS (SELECT 1 FROM backstep_places WHERE ${OWN_PLACE} AND ticket IS NULL));
    DELETE FROM backstep_places WHERE NOT NEW.joins AND ${OWN_PLACE};
    INSERT INTO backstep_places (instance_id, gate, priority, ticket)
      SELECT NEW.id, name, NEW.priority, tickets FROM backstep_gates WHERE NEW.joins AND name = NEW.name
      ON CONFLICT DO NOTHING;
    INSERT INTO backstep_do_admit
      SELECT NEW.name, instance_id, CASE WHEN instance_id <> NEW.id THEN NEW.wake END, NEW.now FROM (
        ${nextInQueue('NEW.name')} LIMIT (SELECT max(0, capacity - inside) FROM backstep_gates WHERE name = NEW.name));
    DELETE FROM backstep_gates WHERE name = NEW.name AND inside = 0 AND NOT EXISTS (${nextInQueue('NEW.name')});
  END;

  CREATE TRIGGER backstep_admit INSTEAD OF INSERT ON backstep_do_admit BEGIN
    UPDATE backstep_places SET ticket = NULL WHERE ${OWN_PLACE};
    UPDATE backstep_gates SET inside = inside + 1 WHERE name = NEW.name;
    INSERT INTO backstep_do_send (id, body, now) SELECT NEW.id, NEW.wake, NEW.now WHERE NEW.wake IS NOT NULL;
  END;`;

const GATE = `INSERT INTO backstep_do_gate
  SELECT key, value ->> 'name', value ->> 'id', value ->> 'action' = 'join', value ->> 'limit', value ->> 'priority',
    $3, ${syntax.now}
  FROM json_each($2)
  RETURNING json_array(place, (
    SELECT p.ticket IS NULL FROM backstep_places p
    WHERE p.instance_id = backstep_do_gate.id AND p.gate = backstep_do_gate.name))`;

export const gate: Dialect['gate'] = async (session, now, requests, wake) => {
  const answers = new Map(await session.query<[number, number | null]>(GATE, [now, JSON.stringify(requests), wake]));
  return requests.map((_, place) => answers.get(place) === 1);
};
