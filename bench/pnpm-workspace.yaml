# A workspace of its own keeps the peers out of the default install. Backstep resolves from the root's node_modules.
packages: [dbos-knex]
