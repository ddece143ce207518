import { TaskkeelError } from "../../errors/errors.js";
import { beginLocked, MAX_LOCK_WAIT_MS, orRollBack, type Query } from "./connection.js";

/** "taskkeel" in ASCII. */
const LOCK = 0x7461736b6b65656cn;

/** Add to the end, and never change one that has been released. Everything stays in the schema `taskkeel`. */
const MIGRATIONS = [
  `
  CREATE TABLE taskkeel.scopes (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text COLLATE "C" NOT NULL UNIQUE,
    mode text NOT NULL DEFAULT 'build' CHECK (mode IN ('plan', 'build'))
  );
  CREATE TABLE taskkeel.tasks (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    scope bigint NOT NULL REFERENCES taskkeel.scopes ON DELETE CASCADE,
    location text COLLATE "C" NOT NULL, -- current, open/<slug> or archive/<slug>
    UNIQUE (scope, location)
  );
  CREATE TABLE taskkeel.files (
    task bigint REFERENCES taskkeel.tasks ON DELETE CASCADE,
    name text COLLATE "C",
    content bytea NOT NULL,
    PRIMARY KEY (task, name)
  );
  CREATE TABLE taskkeel.records (
    scope bigint REFERENCES taskkeel.scopes ON DELETE CASCADE,
    kind text,
    name text COLLATE "C",
    record json NOT NULL,
    written timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (scope, kind, name)
  );
  CREATE TABLE taskkeel.logs (
    scope bigint REFERENCES taskkeel.scopes ON DELETE CASCADE,
    log text,
    id bigint GENERATED ALWAYS AS IDENTITY,
    entry json NOT NULL,
    PRIMARY KEY (scope, log, id)
  );

  -- Derived from the files of archived tasks.
  CREATE TABLE taskkeel.archive (
    task bigint PRIMARY KEY REFERENCES taskkeel.tasks ON DELETE CASCADE,
    scope bigint NOT NULL,
    slug text COLLATE "C" NOT NULL,
    finished text COLLATE "C" NOT NULL,
    tags text[] COLLATE "C" NOT NULL,
    entry json NOT NULL,
    title text COLLATE "C" NOT NULL,
    todos text COLLATE "C" NOT NULL,
    tokens text COLLATE "C" NOT NULL,
    words tsvector NOT NULL,
    has_all_words boolean NOT NULL
  );
  CREATE INDEX ON taskkeel.archive (scope, finished, slug);
  CREATE INDEX ON taskkeel.archive USING gin (words) WITH (fastupdate = off);
  `,
  `
  CREATE INDEX ON taskkeel.records (scope, kind, written);

  -- Derived from the logs of sessions.
  CREATE TABLE taskkeel.indexed_sessions (
    scope bigint,
    kind text NOT NULL,
    name text COLLATE "C",
    indexed jsonb NOT NULL,
    PRIMARY KEY (scope, name),
    FOREIGN KEY (scope, kind, name) REFERENCES taskkeel.records ON DELETE CASCADE
  );
  CREATE TABLE taskkeel.session_entries (
    scope bigint NOT NULL,
    name text COLLATE "C" NOT NULL,
    time bigint NOT NULL,
    entry json NOT NULL,
    tokens text COLLATE "C" NOT NULL,
    words tsvector NOT NULL,
    FOREIGN KEY (scope, name) REFERENCES taskkeel.indexed_sessions ON DELETE CASCADE
  );
  CREATE INDEX ON taskkeel.session_entries (scope, name);
  CREATE INDEX ON taskkeel.session_entries USING gin (words) WITH (fastupdate = off);
  `,
];

/** Safe to run from any number of replicas at once. Where there is nothing to do, it needs no right to create anything. */
export async function migrate(query: Query): Promise<void> {
  if ((await version(query)) === MIGRATIONS.length) return;
  await beginLocked(query, LOCK, MAX_LOCK_WAIT_MS);
  await orRollBack(query, runMigrations(query));
  await query("COMMIT");
}

async function runMigrations(query: Query): Promise<void> {
  const done = await version(query);
  if (done === 0) {
    const [utf8] = await query("SELECT WHERE current_setting('server_encoding') = 'UTF8'");
    if (!utf8) throw new TaskkeelError("invalid_config", (m) => m.databaseNotUtf8);
    const [schema] = await query("SELECT FROM pg_namespace WHERE nspname = 'taskkeel'");
    if (!schema) await query("CREATE SCHEMA taskkeel");
    await query("CREATE TABLE taskkeel.migrations (version integer PRIMARY KEY, applied timestamptz DEFAULT now())");
  }
  for (let next = done; next < MIGRATIONS.length; next++)
    await query(`${MIGRATIONS[next]}; INSERT INTO taskkeel.migrations VALUES (${next + 1})`);
  if (done === 1) await (await import("../migrate/postgres.js")).migrateDatabase(query);
}

async function version(query: Query): Promise<number> {
  const [table] = await query("SELECT FROM pg_tables WHERE schemaname = 'taskkeel' AND tablename = 'migrations'");
  if (!table) return 0;
  const found = (await query<{ max: number }>("SELECT max(version) FROM taskkeel.migrations"))[0]?.max ?? 0;
  if (found <= MIGRATIONS.length) return found;
  throw new TaskkeelError("newer_format", (m) =>
    m.cannotRead("taskkeel.migrations", m.newerFormat(found, MIGRATIONS.length)),
  );
}
