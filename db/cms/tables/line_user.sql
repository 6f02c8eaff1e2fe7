create table line_user (
  id serial primary key,
  line_oa_id integer not null references line_oa,
  organization_id integer not null,
  user_id varchar(33) not null,
  display_name varchar(255),
  picture_url text,
  firstname varchar(100),
  lastname varchar(100),
  mobile_no varchar(20),
  email varchar(255),
  custom_attribute jsonb,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (line_oa_id, user_id)
);
