alter table friendmap.run
  -- When what the run left on its row in the CMS was cleared. 0.1.0's purge did not do that.
  add cleared_at timestamptz,
  -- What the purge has failed at goes to the back of its line.
  add purge_tried_at timestamptz;
create index run_to_clear on friendmap.run (finished_at) where cleared_at is null;

alter table friendmap.upload add purge_tried_at timestamptz;
