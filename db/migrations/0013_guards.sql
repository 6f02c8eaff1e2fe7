-- What each column looks like, in counts. It holds no cell.
alter table friendmap.staging add profile json;

-- A file that lay in the folder when watching began is read once, for the hash of its bytes.
alter table friendmap.seen_file add sha256 text, add is_unread boolean not null default false;
create index seen_file_unread on friendmap.seen_file (saved_id) where is_unread;
update friendmap.seen_file seen set is_unread = true
where not exists (
  select from friendmap.saved_file file
  where (file.saved_id, file.origin ->> 'name', file.origin ->> 'stamp') = (seen.saved_id, seen.name, seen.stamp));

-- Skipped cells now count as errors, so the files that later ones are compared with need theirs.
update friendmap.saved_file file set figures = (figures::jsonb || jsonb_build_object('skippedCells', tally.count))::json
from (select run_id, sum(count) as count from friendmap.tally where name = 'skipped_cells' group by run_id) tally
where file.figures is not null and tally.run_id = coalesce(
  file.check_id, (select max(id) from friendmap.run where kind = 'import' and job_id = file.job_id));

-- A file that was added before was held as unreadable, and could not be released.
update friendmap.saved_file file
set hold = jsonb_set(hold::jsonb, '{guards,0}', jsonb_build_object(
  'guard', 'added_before',
  'fault', jsonb_build_object(
    'code', 'held.added_before',
    'params', jsonb_build_object('job', run.error::jsonb #> '{fault,params,job}'))))::json
from friendmap.run
where run.id = file.check_id and file.state = 'held' and file.hold #>> '{guards,0,guard}' = 'unreadable'
  and run.error::jsonb #>> '{fault,code}' = 'already_imported';
