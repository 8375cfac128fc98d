import type { Syntax } from '../dialect.js';

export const syntax: Syntax = {
  array: 'json_array',
  collect: 'json_group_array',
  now: `coalesce($1, CAST(round(unixepoch('subsec') * 1000) AS integer))`,
  locking: '',
  // SQLite never reorders a CROSS JOIN.
  lookUp: (array, table, condition) => `json_each(${array}) e CROSS JOIN ${table} t ON ${condition}`,
  among: (subquery) => `IN (${subquery})`,
};
