-- A CMS that names this differently supplies a view.
create table attribute_definition (
  line_oa_id integer not null references line_oa,
  key text not null,
  label text,
  data_type text not null check (data_type in ('string', 'number', 'boolean', 'date', 'select', 'list')),
  options jsonb, -- for select, and optional for list: ["Gold", "Silver"]
  primary key (line_oa_id, key)
);
