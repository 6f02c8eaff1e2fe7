-- A chunk of friends whom another transaction holds pauses between its tries.
alter table friendmap.chunk
  add column locked_since timestamptz,
  add column not_before timestamptz;

-- Numbers for the chunks that are added after staging, above all that staging gives out.
create sequence friendmap.added_chunk as integer minvalue 1000000000 cycle;

-- A change set stays as it was written, also once it is undone. An undo writes sets of its own.
alter table friendmap.change_set
  -- No friend of the set has an id outside these, so a search for one friend opens few sets. Null is unknown.
  add column low_id bigint,
  add column high_id bigint,
  -- Packed records of the friends to whom the file gave a value that changed nothing. Null if 0.1.0 wrote the set.
  add column confirmed text,
  -- The friends whose changes are not taken back yet. Null, until an undo has come by, means all.
  add column owed_ids bigint[];

do $$
begin
  execute 'alter table friendmap.change_set alter confirmed set ' || case
    when exists (select from pg_settings where name = 'default_toast_compression' and 'lz4' = any (enumvals))
    then 'compression lz4' else 'storage external' end;
end $$;

-- This reads every old set once, which may take longer than the role allows a statement.
set local statement_timeout = 0;
update friendmap.change_set set (low_id, high_id) = (
  select min(id), max(id)
  from (select split_part(string_to_table(changes, E'\x1e'), E'\x1f', 1)::bigint as id) listed
);

-- What undo takes in place of a set's record, once an earlier change of that friend is undone beneath it.
create table friendmap.correction (
  run_id bigint not null,
  friend_id bigint not null,
  chunk integer not null,
  change text not null,
  primary key (run_id, friend_id),
  foreign key (run_id, chunk) references friendmap.change_set on delete cascade
);
create index correction_by_set on friendmap.correction (run_id, chunk);
