import type { Dialect } from '../dialect.js';
import { nextInQueue } from '../operations/rules.js';
import { ENTRY_POINT, syntax } from './syntax.js';

/** Locks gates in order of name, and only then the instances to wake, in order of id as a commit does. */
export const GATE_ROUTINE = `
  CREATE FUNCTION backstep_gate(_now float8, _requests json, _wake text) RETURNS json ${ENTRY_POINT} AS $$
  DECLARE
    g record;
    r record;
    _inside bigint;
    _tickets bigint;
    _is_inside boolean;
    _id text;
    _woken text[] := '{}';
    _admitted bigint[] := '{}';
  BEGIN
    FOR g IN SELECT e.value ->> 'name' AS name, json_agg(e.value ORDER BY e.place) AS requests,
        array_agg(e.place ORDER BY e.place) AS places
      FROM json_array_elements(_requests) WITH ORDINALITY e (value, place) GROUP BY 1 ORDER BY 1
    LOOP
      INSERT INTO backstep_gates (name, capacity, wake) VALUES (g.name, 0, _wake)
        ON CONFLICT (name) DO UPDATE SET wake = _wake RETURNING inside, tickets INTO _inside, _tickets;
      FOR r IN SELECT * FROM ROWS FROM (
        json_to_recordset(g.requests) AS (id text, action text, "limit" bigint, priority integer), unnest(g.places)
      ) AS request (id, action, capacity, priority, place) LOOP
        IF r.action = 'join' THEN
          _tickets := _tickets + 1;
          INSERT INTO backstep_places (instance_id, gate, priority, ticket) VALUES (r.id, g.name, r.priority, _tickets)
            ON CONFLICT DO NOTHING;
        ELSE
          DELETE FROM backstep_places WHERE instance_id = r.id AND gate = g.name RETURNING ticket IS NULL INTO _is_inside;
          IF _is_inside THEN _inside := _inside - 1; END IF;
        END IF;
        WHILE _inside < r.capacity LOOP
          _id := (${nextInQueue('g.name')} LIMIT 1);
          EXIT WHEN _id IS NULL;
          UPDATE backstep_places SET ticket = NULL WHERE instance_id = _id AND gate = g.name;
          _inside := _inside + 1;
          IF _id <> r.id THEN _woken := array_append(_woken, _id); END IF;
        END LOOP;
        IF (SELECT ticket IS NULL FROM backstep_places WHERE instance_id = r.id AND gate = g.name) THEN
          _admitted := array_append(_admitted, r.place - 1);
        END IF;
      END LOOP;
      IF _inside = 0 AND (${nextInQueue('g.name')} LIMIT 1) IS NULL THEN
        DELETE FROM backstep_gates WHERE name = g.name;
      ELSE
        UPDATE backstep_gates SET inside = _inside, tickets = _tickets, capacity = r.capacity WHERE name = g.name;
      END IF;
    END LOOP;
    FOR _id IN SELECT id FROM unnest(_woken) id ORDER BY id COLLATE "C" LOOP
      PERFORM backstep_send(_now, _id, NULL, _wake, NULL, NULL, NULL);
    END LOOP;
    RETURN to_json(_admitted);
  END $$;`;

const GATE = `SELECT backstep_gate(${syntax.now}, $2, $3)`;

export const gate: Dialect['gate'] = async (session, now, requests, wake) => {
  const [places] = await session.query<number[]>(GATE, [now, JSON.stringify(requests), wake]);
  const admitted = new Set(places);
  return requests.map((_, place) => admitted.has(place));
};
