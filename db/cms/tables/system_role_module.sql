create table system_role_module (
  role_id integer not null,
  module_id integer not null references system_module,
  primary key (role_id, module_id)
);
