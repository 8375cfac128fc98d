packages:
  - packages/*
  - examples
allowBuilds:
  better-sqlite3: true
  esbuild: true
  sqlite3: true
