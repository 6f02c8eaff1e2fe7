create table organization_module (
  organization_id integer not null,
  module_id integer not null references system_module,
  primary key (organization_id, module_id)
);
