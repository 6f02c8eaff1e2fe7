alter table friendmap.run
  -- The key and mappings that the run began with. Null in a run of 0.1.0, which read them from the job's row.
  add spec json,
  add requested_by text,
  add paused_at timestamptz,
  -- Why the error log is not stored yet. The skipped rows stay until it is.
  add error_log_fault json,
  -- The id of the workflow that is to post the run's webhook, until that is known to have ended.
  add webhook_workflow text;
create index run_owing_log on friendmap.run (id) where error_log_fault is not null;
create index run_owing_webhook on friendmap.run (id) where webhook_workflow is not null;

-- What has gone wrong in a step. Apart from the run's row, which chunks keep locked.
create table friendmap.setback (
  run_id bigint not null references friendmap.run on delete cascade,
  step text not null,
  -- How far the run had come. Once it has come further, the row counts no more.
  progress text not null,
  reason text not null,
  deaths integer not null,
  defects integer not null,
  noted_at timestamptz not null default now(),
  primary key (run_id, step)
);
