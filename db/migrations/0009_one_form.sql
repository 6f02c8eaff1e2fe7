-- Converts what releases 0.1.0 and 0.2.0 stored, so that the code reads one form. Triggers do the converting, because
-- a worker of those releases goes on writing until it is replaced. The updates at the end fire them for the old rows.
set local statement_timeout = 0;

-- The code lists the kinds and the sources, so a new one needs no migration. First, as a chunk locks this table first.
alter table friendmap.run drop constraint run_kind_check;
alter table friendmap.saved_file drop constraint saved_file_source_check;

-- `lines` and `format` are only for the old workers. A row of today has no lines and the default format, at which a
-- worker of 0.2.0 fails, and so it never stores a log without that row.
alter table friendmap.skipped add records text, alter lines drop not null;
do $$
begin
  execute 'alter table friendmap.skipped alter records set ' || case
    when exists (select from pg_settings where name = 'default_toast_compression' and 'lz4' = any (enumvals))
    then 'compression lz4' else 'storage external' end;
end $$;

-- Takes a log's CSV lines apart. A message stays the text that it is, and a line of format 1 has no notes.
create function friendmap.convert_skipped() returns trigger language plpgsql as $$
declare
  line text;
  fields text[];
  width integer;
  records text[] := '{}';
begin
  foreach line in array new.lines loop
    fields := array(
      select case when field ~ '^''+[-=+@＝＋－＠]' then substr(field, 2) else field end
      from regexp_matches(left(line, -2) || ',', '(?:"[^"]*")+,|[^",]*,', 'g') with ordinality listed (hit, place),
        lateral (select case when hit[1] like '"%' then replace(substr(left(hit[1], -2), 2), '""', '"')
                             else left(hit[1], -1) end as field) unquoted
      order by place) || case when new.format = 1 then array[''] end;
    width := cardinality(fields) - 4;
    records := records || (
      select string_agg(case when field ~ '[\u001d-\u001f]' then chr(29) || to_json(field) else field end, chr(31) order by place)
      from unnest(fields[width + 1:width + 2] || array[to_json(fields[width + 3])::text, fields[width + 4]] || fields[:width])
        with ordinality listed (field, place));
  end loop;
  new.records := array_to_string(records, chr(30));
  return new;
end $$;
create trigger convert before insert or update of lines on friendmap.skipped
  for each row when (new.lines is not null) execute function friendmap.convert_skipped();

-- 0.1.0 spoke English, merged a friend's rows by default, and read keys and mappings from the job's row in the schema
-- that is the trigger's argument. JSON is searched and extended as text, as Postgres cannot parse all that a file holds.
create function friendmap.convert_run() returns trigger language plpgsql as $$
begin
  if not new.options ? 'language' then
    new.options := new.options || '{"language": "en"}';
    if new.kind in ('import', 'dry_run') then
      new.options := '{"duplicates": "merge"}' || new.options;
      -- A check that was cancelled vouches for nothing but its options, and the rules have changed since this one.
      new.cancelled := new.cancelled or (new.kind = 'dry_run' and new.state = 'finished');
      if new.spec is null then
        execute format($sql$select json_build_object('uniqueKey', unique_key, 'mappings', mappings)
                            from %I.import_mapping_job where id = $1$sql$, tg_argv[0]) into new.spec using new.job_id;
      end if;
    end if;
  end if;
  if new.plan::text not like '%"today":%' then
    new.plan := replace(new.plan::text, '"locale":{', format('"locale":{"today":%s,', to_json(new.began_at::date)));
  end if;
  if new.paused then
    new.paused_at := coalesce(new.paused_at, new.began_at);
  end if;
  return new;
end $$;

-- 0.1.0 gave a table no origin. Its findings need nothing: a sentence reads as a trait with no example and no count.
create function friendmap.convert_staging() returns trigger language plpgsql as $$
begin
  new.layout := format('%s,"origin":"%s"}', left(new.layout::text, -1), left(md5(gen_random_uuid()::text), 12));
  return new;
end $$;
create trigger convert before insert or update on friendmap.staging
  for each row when (new.layout::text not like '%"origin":%') execute function friendmap.convert_staging();

-- 0.1.0 did not note which values a file confirmed, so a friend whom it changed counts as confirmed in all.
create function friendmap.convert_change_set() returns trigger language plpgsql as $$
begin
  select coalesce(string_agg(id::text, chr(30)), ''), min(id), max(id) into new.confirmed, new.low_id, new.high_id
  from (select split_part(string_to_table(new.changes, chr(30)), chr(31), 1)::bigint as id) listed;
  return new;
end $$;
create trigger convert before insert or update on friendmap.change_set
  for each row when (new.confirmed is null) execute function friendmap.convert_change_set();

-- Nor did it list the friends whom it left unchanged. They may be any whom an earlier import of the account changed.
with unlisted as (
  select id, account_id from friendmap.run
  where kind = 'import' and not options ? 'language' and purged_at is null
    and exists (select from friendmap.tally where run_id = run.id and name = 'unchanged')
), changed as (
  select account_id, split_part(record, chr(31), 1)::bigint as friend, min(run_id) as first_run
  from friendmap.run join friendmap.change_set on run_id = run.id, string_to_table(changes, chr(30)) record
  where run.id < (select max(id) from unlisted where account_id = run.account_id)
  group by 1, 2
)
insert into friendmap.change_set (run_id, chunk, friends, changes, confirmed, low_id, high_id, owed_ids)
select id, nextval('friendmap.added_chunk'), 0, '', string_agg(friend::text, chr(30)), min(friend), max(friend), '{}'
from (select id, friend, row_number() over (partition by id order by friend) / 2500 as part
      from unlisted join changed using (account_id) where first_run < id) listed
group by id, part;

-- Its undo took back only a job's last run. With this counter an undo is partial, and can be run again for the rest.
insert into friendmap.tally (run_id, slot, name, count)
select id, 0, 'refused', 0 from friendmap.run undo
where kind = 'undo' and not options ? 'language' and exists (
  select from friendmap.run join friendmap.change_set on run_id = run.id
  where run.kind = 'import' and run.job_id = undo.job_id and run.id < undo.undoes and owed_ids is null)
on conflict do nothing;

do $$
begin
  execute format('create trigger convert before insert or update on friendmap.run
                  for each row execute function friendmap.convert_run(%L)', current_setting('friendmap.cms_schema'));
end $$;

update friendmap.run set options = options where not options ? 'language';
update friendmap.staging set layout = layout where layout::text not like '%"origin":%';
-- A header loses its NULs and lone surrogates, at which any search of the layouts fails.
update friendmap.staging set layout = regexp_replace(layout::text, '(?<!\\)((?:\\\\)*)\\u(?:0000|d[89a-f]..)', '\1', 'g')::json
where layout::text ~ '\\u(0000|d[89a-f])';
update friendmap.change_set set confirmed = null where confirmed is null;
update friendmap.skipped set lines = lines;
alter table friendmap.change_set alter confirmed set not null;
alter table friendmap.skipped alter records set not null;
