-- The CMS's own trigger starts marketing automations. A bulk write must not set it off.
create table attribute_changed_event (line_user_id integer not null);

create function attribute_changed() returns trigger language plpgsql as $$
begin
  if current_setting('app.skip_triggers', true) is distinct from 'true' then
    insert into attribute_changed_event values (new.id);
  end if;
  return new;
end $$;

create trigger attribute_changed after insert or update on line_user
  for each row execute function attribute_changed();
