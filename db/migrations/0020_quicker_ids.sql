-- Postgres's usual compression takes longer over a million ids than finding them does.
do $$
begin
  execute 'alter table friendmap.matched alter friends set ' || case
    when exists (select from pg_settings where name = 'default_toast_compression' and 'lz4' = any (enumvals))
    then 'compression lz4' else 'storage external' end;
end $$;
