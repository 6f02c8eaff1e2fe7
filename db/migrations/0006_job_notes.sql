-- What the CMS's row has no place for, of a job that came through the API or the command line.
create table friendmap.job_note (
  job_id bigint primary key,
  -- As given with the job's keys and mappings.
  options jsonb not null default '{}',
  -- What the latest request for a check has laid over those.
  check_options jsonb not null default '{}',
  discarded boolean not null default false
);
