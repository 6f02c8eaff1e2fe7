-- A finished job's keys, mappings and options, kept under a name for the files that follow.
create table friendmap.saved_import (
  id bigint generated always as identity primary key,
  account_id bigint not null,
  name text not null,
  spec json not null,
  guards_off text[] not null,
  from_job bigint not null,
  saved_by text,
  saved_at timestamptz not null default now(),
  -- Null unless its folder is watched.
  watched_since timestamptz,
  watched_by text,
  looked_at timestamptz,
  -- Why the last look into the folder failed.
  folder_fault json
);
-- Some file systems give "Nightly" and "nightly" one folder.
create unique index saved_import_by_name on friendmap.saved_import (account_id, lower(name));

-- A saved import's files, in the order of their arrival. It holds no cell of any.
create table friendmap.saved_file (
  id bigint generated always as identity primary key,
  saved_id bigint not null references friendmap.saved_import on delete cascade,
  source text not null check (source in ('saved', 'upload', 'folder')),
  state text not null check (state in ('arrived', 'queued', 'held', 'passed', 'ended')),
  file_name text not null,
  -- Null until a watched file has been copied.
  job_id bigint,
  -- Where a watched file was found.
  origin json,
  -- What tells a call that is sent again from a new one.
  request text,
  requested_by text,
  arrived_at timestamptz not null default now(),
  -- A check that began earlier does not count: the friends have changed since.
  check_after timestamptz not null default now(),
  -- The check that was judged, or released.
  check_id bigint,
  sha256 text,
  figures json,
  -- The guards that held it, and the last good file of that moment.
  hold json,
  held_at timestamptz,
  webhook_owed boolean not null default false,
  released_by text,
  -- Set once its import has run to the end.
  went_in_at timestamptz,
  unique (job_id, saved_id)
);
create index saved_file_in_order on friendmap.saved_file (saved_id, id);
create index saved_file_by_request on friendmap.saved_file (saved_id, request) where request is not null;
create index saved_file_unended on friendmap.saved_file (saved_id, id) where state <> 'ended';
create index saved_file_gone_in on friendmap.saved_file (saved_id, went_in_at) where went_in_at is not null;
create index saved_file_owing_webhook on friendmap.saved_file (id) where webhook_owed;

-- Every version of a file that a watched folder has shown. Whoever adds the row takes the file.
create table friendmap.seen_file (
  saved_id bigint not null references friendmap.saved_import on delete cascade,
  name text not null,
  stamp text not null,
  primary key (saved_id, name, stamp)
);
