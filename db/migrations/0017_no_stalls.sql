-- Under a publication, Postgres deletes from no table that lacks a replica identity. Each key takes the place of the
-- table's index, so writing costs no more than before, and a subscriber finds a deleted row without a scan.
set local statement_timeout = 0;
drop index friendmap.added_by_run, friendmap.added_before_by_item, friendmap.faulty_value_by_run;
alter table friendmap.added add id bigint generated always as identity, add primary key (run_id, chunk, id);
alter table friendmap.added_before add id bigint generated always as identity (cache 1000), add primary key (run_id, item, id);
alter table friendmap.faulty_value add id bigint generated always as identity, add primary key (run_id, id);

-- What the database answered, without any value.
alter table friendmap.setback add cause text;

create table friendmap.start (
  kind text not null,
  job_id bigint not null,
  input json not null,
  -- Temporal's run id of the workflow that was told.
  workflow_run text not null,
  -- Any later run of the job answers the start.
  after_run bigint not null,
  asked_at timestamptz not null default now(),
  primary key (kind, job_id)
);
comment on table friendmap.start is 'The latest start of a job, until a worker has answered it. It holds only what Temporal was given.';
