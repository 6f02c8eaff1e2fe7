create table line_oa (
  id serial primary key,
  organization_id integer not null,
  name text not null,
  line_oa_hash text not null unique,
  channel_access_token text
);
