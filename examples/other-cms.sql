-- A CMS with names of its own, bigint ids and soft-deleted friends. other-cms-views.sql fits friendmap to it.
create table channels (
  channel_id bigserial primary key,
  tenant_id bigint not null,
  slug text not null unique,
  access_token text,
  title text
);

create table contacts (
  contact_id bigserial primary key,
  channel_id bigint not null references channels,
  tenant_id bigint not null,
  line_uid varchar(33) not null,
  nickname varchar(255),
  avatar_url text,
  given_name varchar(100),
  family_name varchar(100),
  phone varchar(20),
  mail varchar(255),
  extras jsonb,
  modified_at timestamptz not null default now(),
  deleted_at timestamptz
);
create unique index on contacts (channel_id, line_uid) where deleted_at is null;

create table contact_fields (
  channel_id bigint not null references channels,
  code text not null,
  title text,
  kind text not null, -- TEXT, NUMBER, BOOLEAN, DATE, SELECT or LIST
  choices text[],
  primary key (channel_id, code)
);

create type upload_state as enum ('draft', 'pending', 'processing', 'success', 'partial', 'failed');

create table contact_uploads (
  upload_id bigserial primary key,
  channel_id bigint not null references channels,
  tenant_id bigint not null,
  original_name text not null,
  object_key text not null,
  state upload_state not null default 'draft',
  match_on jsonb not null,
  column_map jsonb not null,
  preview jsonb,
  outcome jsonb,
  created_at timestamptz not null default now(),
  modified_at timestamptz not null default now()
);

create table uid_batches (
  batch_id bigint generated always as identity primary key,
  channel_id bigint not null references channels,
  tenant_id bigint not null,
  caption text not null,
  original_name text not null,
  object_key text not null,
  archive_key text,
  row_count integer not null default 0,
  done_count integer not null default 0,
  attempts integer not null default 0,
  state varchar(20) not null,
  outcome jsonb,
  remark text,
  created_at timestamptz not null default now(),
  modified_at timestamptz not null default now()
);

create table uid_batch_rows (
  row_id uuid primary key,
  batch_id bigint not null references uid_batches,
  line_uid text not null,
  profile jsonb,
  state text not null,
  problem text
);

create table contact_audit (contact_id bigint not null, bulk boolean not null);

create function audit_contact() returns trigger language plpgsql security definer as $$
begin
  insert into contact_audit
  values (new.contact_id, current_setting('app.skip_triggers', true) is not distinct from 'true');
  return new;
end $$;

create trigger audit_contact after insert or update on contacts
  for each row execute function audit_contact();
