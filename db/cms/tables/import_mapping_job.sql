do $$ begin
  create type import_mapping_status as enum ('pending', 'processing', 'success', 'partial', 'failed');
exception when duplicate_object then
end $$;

create table import_mapping_job (
  id serial primary key,
  line_oa_id integer not null,
  organization_id integer not null,
  file_name text not null,
  file_path text not null,
  status import_mapping_status not null default 'pending',
  unique_key jsonb not null,
  mappings jsonb not null,
  validation jsonb,
  stats jsonb,
  error_log_path text,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
);
create index on import_mapping_job (line_oa_id, status);

-- No foreign key can point at a view.
do $$ begin
  alter table import_mapping_job add foreign key (line_oa_id) references line_oa;
exception when wrong_object_type then
end $$;
