create table friendmap.row_list (
  id bigint generated always as identity primary key,
  run_id bigint not null references friendmap.run on delete cascade,
  kind text not null check (kind in ('faulty', 'retried')),
  origin text not null,
  row_numbers integer[] not null
);
create index row_list_by_run on friendmap.row_list (run_id);
comment on table friendmap.row_list is
  'The rows that an import left to correct, and those that it took from an error log, by their numbers in the first file. It holds no cell.';

-- Nobody sends a watched file. It was put down to whoever had turned the watch on.
update friendmap.run set requested_by = null
from friendmap.saved_file file
where file.source = 'folder' and run.job_id = file.job_id and run.requested_by = file.requested_by
  and (run.id = file.check_id and run.began_at <= coalesce(file.held_at, 'infinity') or run.kind = 'import' and file.hold is null);
update friendmap.saved_file set requested_by = null where source = 'folder';
