create table friendmap.wait (
  run_id bigint primary key references friendmap.run on delete cascade,
  account_id bigint not null,
  updated integer not null default 0,
  skipped integer not null default 0,
  ended_at timestamptz
);
create index wait_unended on friendmap.wait (account_id, run_id) where ended_at is null;
comment on table friendmap.wait is 'An import whose unmatched rows wait for their friends, and how many have come since.';

create table friendmap.waiting_row (
  id bigint generated always as identity primary key,
  account_id bigint not null,
  digest uuid not null,
  number integer not null,
  key_hashes bigint[] not null,
  addition_hash bigint,
  cells text not null,
  unique (account_id, digest)
);
comment on table friendmap.waiting_row is 'The cells that a waiting row needs. Files that repeat a row share it.';

create table friendmap.waiting_key (
  hash bigint not null,
  row_id bigint not null,
  primary key (hash, row_id)
);
comment on table friendmap.waiting_key is 'Finds the waiting rows that may be a friend''s, by a hash of each key.';

create table friendmap.waiting_set (
  run_id bigint not null references friendmap.wait on delete cascade,
  part bigint not null,
  members bit(1024) not null,
  primary key (run_id, part)
);
create index waiting_set_by_part on friendmap.waiting_set (part);
comment on table friendmap.waiting_set is 'Which rows an import waits with: bit n stands for the row with the id 1024 × part + n.';

create table friendmap.late_run (
  run_id bigint primary key references friendmap.run on delete cascade,
  import_run_id bigint not null references friendmap.wait on delete cascade,
  next_chunk integer not null default 0
);
create index late_run_by_import on friendmap.late_run (import_run_id, run_id);
comment on table friendmap.late_run is 'A run that holds the changes of an import''s late rows.';

create table friendmap.look (
  account_id bigint primary key,
  newest_wait bigint not null,
  stretches jsonb not null,
  settled text,
  looked_at timestamptz not null default now()
);
comment on table friendmap.look is 'A checksum of the keys in each stretch of friends, so that the next look skips those that have not changed.';

create table friendmap.catch_up (
  id bigint generated always as identity primary key,
  account_id bigint not null,
  friend_id bigint,
  asked_at timestamptz not null default now()
);
comment on table friendmap.catch_up is 'A request to let waiting rows go in, for one friend or for all.';

create table friendmap.caught_up_event (
  job_id bigint not null,
  during_run bigint not null,
  data json not null,
  at timestamptz not null default now(),
  primary key (job_id, during_run)
);
comment on table friendmap.caught_up_event is 'A webhook about late rows that has yet to be delivered.';

-- Late rows are written long after their run has ended.
alter table friendmap.change_set add written_at timestamptz;
alter table friendmap.change_set alter written_at set default now();
