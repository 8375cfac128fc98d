import type { Syntax } from '../dialect.js';

export const syntax: Syntax = {
  array: 'json_array',
  collect: 'json_group_array',
  now: `coalesce($1, CAST(round(unixepoch('subsec') * 1000) AS integer))`,
  locking: '',
  // SQLite never reorders a CROSS JOIN.
  lookUp: (array, table, condition) => `json_each(${array}) e CROSS JOIN ${table} t ON ${condition}`,
  among: (subquery) => `IN (${subquery})`,
  elements: (array) => `json_each(${array})`,
  holds: (array, text) => `EXISTS (SELECT 1 FROM json_each(${array}) node WHERE node.value = ${text})`,
  indexedBy: (index) => `INDEXED BY ${index}`,
  asTieBreak: '',
  perLane: (rows) => `lanes l CROSS JOIN backstep_instances t ON t.rowid IN (SELECT t.rowid ${rows})`,
  allLanes: (column, rows) => `SELECT ${column} ${rows.replace('FROM', 'FROM lanes l CROSS JOIN')}`,
};
