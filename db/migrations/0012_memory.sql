create table friendmap.memory (
  friend_id bigint not null,
  run_id bigint not null,
  target text collate "C" not null,
  id text collate "C" not null,
  amount numeric not null,
  was numeric not null,
  primary key (friend_id, target, id, run_id)
);
comment on table friendmap.memory is 'What each purchase gives to a friend''s number, and the time of an asOf date. The newest run''s entry for an id counts.';

-- A last chunk waits until all the others of its run are done.
alter table friendmap.chunk add is_last boolean not null default false;

-- For a friend to whom a corrected job has added: how much. NaN if that is no longer kept.
alter table friendmap.added_before add amount numeric;
