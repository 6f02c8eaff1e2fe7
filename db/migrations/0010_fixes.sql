-- For each of `texts`, its first rows, parted by commas.
alter table friendmap.faulty_value add first_rows text[];

-- A start's fixes are personal data, so they wait here and the workflow's input has only their id.
create table friendmap.sent_fixes (
  id bigint generated always as identity primary key,
  job_id bigint not null,
  options jsonb not null,
  sent_at timestamptz not null default now()
);

-- When its options were last given. A draft that is never checked has no run for its fixes to expire with.
alter table friendmap.job_note add noted_at timestamptz not null default now();
create index job_note_with_fixes on friendmap.job_note (noted_at) where options ? 'fixes' or check_options ? 'fixes';
