-- The CMS shows the import screen to the roles and organisations that hold its module.
create table system_module (id serial primary key, code text not null unique, name text not null);
