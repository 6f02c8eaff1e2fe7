-- friendmap's own tables as they stand after all migrations. `npm run schema` writes this file.
-- It is for reading: `friendmap migrate` creates the tables, and their triggers, from db/migrations.

-- Which rows an import has added to a number, and for which friends. It holds no value, and is never purged.
create table friendmap.added (
  run_id bigint not null,
  chunk integer not null,
  target text not null,
  origin text not null,
  row_numbers integer[] not null,
  friends bigint[] not null,
  id bigint generated always as identity,
  PRIMARY KEY (run_id, chunk, id),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- The part of added that a run under way must pass over.
create table friendmap.added_before (
  run_id bigint not null,
  item text collate "C" not null,
  target text not null,
  amount numeric,
  id bigint generated always as identity,
  PRIMARY KEY (run_id, item, id),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- A request to let waiting rows go in, for one friend or for all.
create table friendmap.catch_up (
  id bigint generated always as identity,
  account_id bigint not null,
  friend_id bigint,
  asked_at timestamp with time zone not null default now(),
  PRIMARY KEY (id)
);

-- A webhook about late rows that has yet to be delivered.
create table friendmap.caught_up_event (
  job_id bigint not null,
  during_run bigint not null,
  data json not null,
  at timestamp with time zone not null default now(),
  PRIMARY KEY (job_id, during_run)
);

-- What each chunk changed and confirmed, as packed records, for undo and history.
create table friendmap.change_set (
  run_id bigint not null,
  chunk integer not null,
  friends integer not null,
  changes text not null,
  low_id bigint,
  high_id bigint,
  confirmed text not null,
  owed_ids bigint[],
  written_at timestamp with time zone default now(),
  PRIMARY KEY (run_id, chunk),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- The chunks still to do. The transaction that does one deletes its row: that is the done mark.
create table friendmap.chunk (
  run_id bigint not null,
  number integer not null,
  locked_since timestamp with time zone,
  not_before timestamp with time zone,
  is_last boolean not null default false,
  PRIMARY KEY (run_id, number),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- What undo takes in place of a change, once an earlier change of that friend is undone.
create table friendmap.correction (
  run_id bigint not null,
  friend_id bigint not null,
  chunk integer not null,
  change text not null,
  PRIMARY KEY (run_id, friend_id),
  FOREIGN KEY (run_id, chunk) REFERENCES friendmap.change_set(run_id, chunk) ON DELETE CASCADE
);
CREATE INDEX correction_by_set ON friendmap.correction USING btree (run_id, chunk);

-- Who exported how many friends and when, and under which headings. It holds nothing of a friend.
create table friendmap.export (
  id bigint generated always as identity,
  account_id bigint not null,
  exported_by text,
  exported_at timestamp with time zone not null default now(),
  friends integer not null,
  format text not null,
  chosen json not null,
  tag text,
  columns json,
  PRIMARY KEY (id)
);
CREATE INDEX export_by_account ON friendmap.export USING btree (account_id, id);

-- The faulty values of a check, counted for each page of rows and summed when it ends.
create table friendmap.faulty_value (
  run_id bigint not null,
  counter text not null,
  texts text[] not null,
  counts integer[] not null,
  first_rows text[],
  id bigint generated always as identity,
  PRIMARY KEY (run_id, id),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- Who asked to forget a person, when, and what came of it. It holds nothing of the person.
create table friendmap.forgetting (
  id bigint generated always as identity,
  account_id bigint not null,
  requested_by text,
  began_at timestamp with time zone not null default now(),
  finished_at timestamp with time zone,
  removed json not null,
  left_over json,
  PRIMARY KEY (id)
);
CREATE INDEX forgetting_by_account ON friendmap.forgetting USING btree (account_id, id);

-- All that an unfinished forgetting knows of its person.
create table friendmap.forgetting_person (
  forgetting_id bigint not null,
  person text not null,
  PRIMARY KEY (forgetting_id),
  FOREIGN KEY (forgetting_id) REFERENCES friendmap.forgetting(id) ON DELETE CASCADE
);

-- Friends whom no import writes and no export lists, until they are allowed again.
create table friendmap.forgotten_friend (
  account_id bigint not null,
  friend_id bigint not null,
  forgetting_id bigint not null,
  PRIMARY KEY (account_id, friend_id, forgetting_id),
  FOREIGN KEY (forgetting_id) REFERENCES friendmap.forgetting(id) ON DELETE CASCADE
);

-- Keyed hashes of the phones, emails and other keys of forgotten people.
create table friendmap.forgotten_key (
  account_id bigint not null,
  hash text collate "C" not null,
  forgetting_id bigint not null,
  PRIMARY KEY (account_id, hash, forgetting_id),
  FOREIGN KEY (forgetting_id) REFERENCES friendmap.forgetting(id) ON DELETE CASCADE
);

-- The key of the hashes in forgotten_key, so that one person has unrelated hashes in two accounts.
create table friendmap.hash_secret (
  account_id bigint not null,
  secret uuid not null default gen_random_uuid(),
  PRIMARY KEY (account_id)
);

-- What the row of a job in the CMS has no place for.
create table friendmap.job_note (
  job_id bigint not null,
  options jsonb not null default '{}'::jsonb,
  check_options jsonb not null default '{}'::jsonb,
  discarded boolean not null default false,
  noted_at timestamp with time zone not null default now(),
  PRIMARY KEY (job_id)
);
CREATE INDEX job_note_with_fixes ON friendmap.job_note USING btree (noted_at) WHERE options ? 'fixes'::text OR check_options ? 'fixes'::text;

-- A run that holds the changes of an import's late rows.
create table friendmap.late_run (
  run_id bigint not null,
  import_run_id bigint not null,
  next_chunk integer not null default 0,
  PRIMARY KEY (run_id),
  FOREIGN KEY (import_run_id) REFERENCES friendmap.wait(run_id) ON DELETE CASCADE,
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);
CREATE INDEX late_run_by_import ON friendmap.late_run USING btree (import_run_id, run_id);

-- A checksum of the keys in each stretch of friends, so that the next look skips those that have not changed.
create table friendmap.look (
  account_id bigint not null,
  newest_wait bigint not null,
  stretches jsonb not null,
  settled text,
  looked_at timestamp with time zone not null default now(),
  PRIMARY KEY (account_id)
);

-- The friends whom a chunk matched by a row that was not left out, whether or not that row went in.
create table friendmap.matched (
  run_id bigint not null,
  chunk integer not null,
  count integer not null,
  friends bigint[] not null,
  PRIMARY KEY (run_id, chunk),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- What each purchase gives to a friend's number, and the time of an asOf date. The newest run's entry for an id counts.
create table friendmap.memory (
  friend_id bigint not null,
  run_id bigint not null,
  target text collate "C" not null,
  id text collate "C" not null,
  amount numeric not null,
  was numeric not null,
  PRIMARY KEY (friend_id, target, id, run_id)
);

-- The rows of a chunk, as packed records. Only a friend with very many rows makes a second page.
create table friendmap.page (
  run_id bigint not null,
  chunk integer not null,
  number integer not null,
  entries text not null,
  PRIMARY KEY (run_id, chunk, number),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- Candidates for the first changes that a check shows.
create table friendmap.preview (
  run_id bigint not null,
  row_number integer not null,
  position integer not null,
  change json not null,
  PRIMARY KEY (run_id, row_number, "position"),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- The rows that an import left to correct, and those that it took from an error log, by their numbers in the first file. It holds no cell.
create table friendmap.row_list (
  id bigint generated always as identity,
  run_id bigint not null,
  kind text not null,
  origin text not null,
  row_numbers integer[] not null,
  PRIMARY KEY (id),
  CHECK (kind = ANY (ARRAY['faulty'::text, 'retried'::text])),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);
CREATE INDEX row_list_by_run ON friendmap.row_list USING btree (run_id);

-- One pass over a job, such as its import, a check or its undo. job_id and account_id point into the CMS.
create table friendmap.run (
  id bigint generated always as identity,
  uid uuid not null default gen_random_uuid(),
  kind text not null,
  job_id bigint not null,
  account_id bigint not null,
  state text not null default 'open'::text,
  options jsonb not null default '{}'::jsonb,
  file_path text,
  file_version text,
  plan json,
  undoes bigint,
  workflow_run text,
  paused boolean not null default false,
  cancelled boolean not null default false,
  error json,
  error_log_path text,
  result json,
  began_at timestamp with time zone not null default now(),
  finished_at timestamp with time zone,
  purged_at timestamp with time zone,
  spec json,
  requested_by text,
  paused_at timestamp with time zone,
  error_log_fault json,
  webhook_workflow text,
  cleared_at timestamp with time zone,
  purge_tried_at timestamp with time zone,
  PRIMARY KEY (id),
  CHECK (state = ANY (ARRAY['open'::text, 'closed'::text, 'finished'::text])),
  FOREIGN KEY (undoes) REFERENCES friendmap.run(id)
);
CREATE INDEX run_by_account ON friendmap.run USING btree (account_id, id);
CREATE INDEX run_by_job ON friendmap.run USING btree (job_id, kind, id);
CREATE INDEX run_line ON friendmap.run USING btree (account_id, id) WHERE state <> 'finished'::text;
CREATE INDEX run_log_to_purge ON friendmap.run USING btree (id) WHERE purged_at IS NOT NULL AND error_log_path IS NOT NULL;
CREATE UNIQUE INDEX run_one_live_per_job ON friendmap.run USING btree (kind, job_id) WHERE state <> 'finished'::text;
CREATE INDEX run_owing_log ON friendmap.run USING btree (id) WHERE error_log_fault IS NOT NULL;
CREATE INDEX run_owing_webhook ON friendmap.run USING btree (id) WHERE webhook_workflow IS NOT NULL;
CREATE INDEX run_to_clear ON friendmap.run USING btree (finished_at) WHERE cleared_at IS NULL;
CREATE INDEX run_to_purge ON friendmap.run USING btree (finished_at) WHERE purged_at IS NULL;

-- The files of a saved import, in the order of their arrival. It holds no cell.
create table friendmap.saved_file (
  id bigint generated always as identity,
  saved_id bigint not null,
  source text not null,
  state text not null,
  file_name text not null,
  job_id bigint,
  origin json,
  request text,
  requested_by text,
  arrived_at timestamp with time zone not null default now(),
  check_after timestamp with time zone not null default now(),
  check_id bigint,
  sha256 text,
  figures json,
  hold json,
  held_at timestamp with time zone,
  webhook_owed boolean not null default false,
  released_by text,
  went_in_at timestamp with time zone,
  PRIMARY KEY (id),
  UNIQUE (job_id, saved_id),
  FOREIGN KEY (saved_id) REFERENCES friendmap.saved_import(id) ON DELETE CASCADE,
  CHECK (state = ANY (ARRAY['arrived'::text, 'queued'::text, 'held'::text, 'passed'::text, 'ended'::text]))
);
CREATE INDEX saved_file_by_request ON friendmap.saved_file USING btree (saved_id, request) WHERE request IS NOT NULL;
CREATE INDEX saved_file_gone_in ON friendmap.saved_file USING btree (saved_id, went_in_at) WHERE went_in_at IS NOT NULL;
CREATE INDEX saved_file_in_order ON friendmap.saved_file USING btree (saved_id, id);
CREATE INDEX saved_file_owing_webhook ON friendmap.saved_file USING btree (id) WHERE webhook_owed;
CREATE INDEX saved_file_unended ON friendmap.saved_file USING btree (saved_id, id) WHERE state <> 'ended'::text;

-- The keys, mappings and options of a finished job, kept under a name for the files that follow.
create table friendmap.saved_import (
  id bigint generated always as identity,
  account_id bigint not null,
  name text not null,
  spec json not null,
  guards_off text[] not null,
  from_job bigint not null,
  saved_by text,
  saved_at timestamp with time zone not null default now(),
  watched_since timestamp with time zone,
  watched_by text,
  looked_at timestamp with time zone,
  folder_fault json,
  PRIMARY KEY (id)
);
CREATE UNIQUE INDEX saved_import_by_name ON friendmap.saved_import USING btree (account_id, lower(name));

-- Every version of a file that a watched folder has shown. Whoever adds the row takes the file.
create table friendmap.seen_file (
  saved_id bigint not null,
  name_hash text not null,
  stamp text not null,
  sha256 text,
  unread_name text,
  PRIMARY KEY (saved_id, name_hash, stamp),
  FOREIGN KEY (saved_id) REFERENCES friendmap.saved_import(id) ON DELETE CASCADE
);
CREATE INDEX seen_file_unread ON friendmap.seen_file USING btree (saved_id) WHERE unread_name IS NOT NULL;

-- The fixes of a start, which must not pass through Temporal.
create table friendmap.sent_fixes (
  id bigint generated always as identity,
  job_id bigint not null,
  options jsonb not null,
  sent_at timestamp with time zone not null default now(),
  PRIMARY KEY (id)
);

-- What has gone wrong in a step since its run last made progress.
create table friendmap.setback (
  run_id bigint not null,
  step text not null,
  progress text not null,
  reason text not null,
  deaths integer not null,
  defects integer not null,
  noted_at timestamp with time zone not null default now(),
  cause text,
  PRIMARY KEY (run_id, step),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- Skipped rows, as packed records, until the error log is stored. Only workers before 0.3.0 use lines and format.
create table friendmap.skipped (
  id bigint generated always as identity,
  run_id bigint not null,
  row_numbers integer[] not null,
  lines text[],
  format smallint not null default 1,
  records text not null,
  PRIMARY KEY (id),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);
CREATE INDEX skipped_by_run ON friendmap.skipped USING btree (run_id);

-- How a run read its file. It appears in the same transaction as the chunks.
create table friendmap.staging (
  run_id bigint not null,
  total integer not null,
  file_sha256 text,
  layout json,
  findings json,
  profile json,
  PRIMARY KEY (run_id),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- The latest start of a job, until a worker has answered it. It holds only what Temporal was given.
create table friendmap.start (
  kind text not null,
  job_id bigint not null,
  input json not null,
  workflow_run text not null,
  after_run bigint not null,
  asked_at timestamp with time zone not null default now(),
  PRIMARY KEY (kind, job_id)
);

-- Counters, spread over slots so that lanes do not wait for each other.
create table friendmap.tally (
  run_id bigint not null,
  slot integer not null,
  name text not null,
  count bigint not null,
  PRIMARY KEY (run_id, slot, name),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);

-- Files that came through the API or the command line.
create table friendmap.upload (
  id uuid not null,
  account_id bigint not null,
  path text not null,
  file_name text not null,
  uploaded_at timestamp with time zone not null default now(),
  purge_tried_at timestamp with time zone,
  is_forgotten boolean not null default false,
  PRIMARY KEY (id)
);
CREATE INDEX upload_by_age ON friendmap.upload USING btree (uploaded_at);

-- An import whose unmatched rows wait for their friends, and how many have come since.
create table friendmap.wait (
  run_id bigint not null,
  account_id bigint not null,
  updated integer not null default 0,
  skipped integer not null default 0,
  ended_at timestamp with time zone,
  PRIMARY KEY (run_id),
  FOREIGN KEY (run_id) REFERENCES friendmap.run(id) ON DELETE CASCADE
);
CREATE INDEX wait_unended ON friendmap.wait USING btree (account_id, run_id) WHERE ended_at IS NULL;

-- Finds the waiting rows that may be a friend's, by a hash of each key.
create table friendmap.waiting_key (
  hash bigint not null,
  row_id bigint not null,
  PRIMARY KEY (hash, row_id)
);

-- The cells that a waiting row needs. Files that repeat a row share it.
create table friendmap.waiting_row (
  id bigint generated always as identity,
  account_id bigint not null,
  digest uuid not null,
  number integer not null,
  key_hashes bigint[] not null,
  addition_hash bigint,
  cells text not null,
  PRIMARY KEY (id),
  UNIQUE (account_id, digest)
);

-- Which rows an import waits with: bit n stands for the row with the id 1024 × part + n.
create table friendmap.waiting_set (
  run_id bigint not null,
  part bigint not null,
  members bit(1024) not null,
  PRIMARY KEY (run_id, part),
  FOREIGN KEY (run_id) REFERENCES friendmap.wait(run_id) ON DELETE CASCADE
);
CREATE INDEX waiting_set_by_part ON friendmap.waiting_set USING btree (part);
