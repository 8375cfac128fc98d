packages:
  - packages/*
  - examples
allowBuilds:
  '@swc/core': false
  better-sqlite3: true
  esbuild: true
  sqlite3: true
# npm reads the root package.json when it installs from a git URL, and knows no `workspace:` or `link:` range.
# Hoisting lets the root's tests and scripts import these without naming them there.
publicHoistPattern:
  - '@backstep/*'
  - better-sqlite3
