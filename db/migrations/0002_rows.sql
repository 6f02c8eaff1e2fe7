-- The form of the lines. Release 0.1.0 writes form 1, which has no import_notes.
alter table friendmap.skipped add format smallint not null default 1;

-- A dry run's faulty values, counted for each page of rows and summed when it ends.
create table friendmap.faulty_value (
  run_id bigint not null references friendmap.run on delete cascade,
  counter text not null,
  texts text[] not null,
  counts integer[] not null
);
create index faulty_value_by_run on friendmap.faulty_value (run_id);

-- Which rows of which file an import has added to a number, and for which friends. It holds no value,
-- and is never purged: someone may import an old error log at any time.
create table friendmap.added (
  run_id bigint not null references friendmap.run on delete cascade,
  chunk integer not null,
  target text not null,
  -- The file's; for cells merged over several rows also "file/friend", with the ranges' first rows.
  origin text not null,
  row_numbers integer[] not null,
  friends bigint[] not null
);
create index added_by_run on friendmap.added (run_id, chunk);

-- The part of that which a run under way must pass over: a friend's id, or "origin:row".
create table friendmap.added_before (
  run_id bigint not null references friendmap.run on delete cascade,
  item text collate "C" not null,
  target text not null
);
create index added_before_by_item on friendmap.added_before (run_id, item);
