const QUOTED_OR_COMMENT = /--[^\n]*|\/\*[^]*?\*\/|\bE'(?:[^'\\]|\\[^])*'|'[^']*'|"[^"]*"|(\$(?:[a-z_]\w*)?\$)[^]*?\1/gi;
const ENDS_TRANSACTION = /^\s*(commit|end|abort|begin|start|prepare\s+transaction|rollback(?!\s+(\w+\s+)?to\b))\b/i;
const SAVEPOINT = /^\s*(?:(savepoint)|rollback\s+(?:\w+\s+)?to(?:\s+savepoint)?)\s+["`]?(\w+)/i;

/** Whether SQL would begin, commit or roll back a whole transaction. */
export function controlsTransaction(sql: string): boolean {
  const code = sql.replace(QUOTED_OR_COMMENT, ' ');
  // The body of a trigger or a function has semicolons and an END of its own.
  if (/^\s*create\b/i.test(code) && /\bbegin\b/i.test(code)) return false;
  return code.split(';').some((statement) => ENDS_TRANSACTION.test(statement));
}

/** The savepoint that a statement sets or rolls back to, if any. */
export function savepointIn(sql: string): { name: string; sets: boolean } | undefined {
  const match = SAVEPOINT.exec(sql);
  return match ? { name: match[2]!.toLowerCase(), sets: match[1] !== undefined } : undefined;
}
