do $$ begin
  create type "LineUserImportDetailStatus" as enum ('new', 'insert', 'exist', 'undefined', 'error_format');
exception when duplicate_object then
end $$;

create table line_user_import_detail (
  id uuid primary key,
  import_id integer not null,
  line_user_id text not null,
  line_user_profile jsonb,
  status "LineUserImportDetailStatus" not null default 'new',
  error_message text
);
create index on line_user_import_detail (import_id);

-- No foreign key can point at a view.
do $$ begin
  alter table line_user_import_detail add foreign key (import_id) references line_user_import;
exception when wrong_object_type then
end $$;
