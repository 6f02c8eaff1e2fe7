do $$ begin
  create type "LineUserImportStatus" as enum ('new', 'processing', 'completed', 'failed');
exception when duplicate_object then
end $$;

create table line_user_import (
  id serial primary key,
  line_oa_id integer not null,
  organization_id integer not null,
  title text not null,
  file_name text not null,
  file_path text not null,
  archive_path text,
  total_records integer not null default 0,
  total_processed integer not null default 0,
  process_attempt integer not null default 0,
  status "LineUserImportStatus" not null default 'new',
  summary_stats jsonb,
  note text,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
);

-- No foreign key can point at a view.
do $$ begin
  alter table line_user_import add foreign key (line_oa_id) references line_oa;
exception when wrong_object_type then
end $$;
