create table friendmap.export (
  id bigint generated always as identity primary key,
  account_id bigint not null,
  exported_by text,
  exported_at timestamptz not null default now(),
  friends integer not null,
  format text not null,
  chosen json not null,
  tag text,
  columns json
);
create index export_by_account on friendmap.export (account_id, id);
comment on table friendmap.export is 'Who exported how many friends and when, and under which headings. It holds nothing of a friend.';

create table friendmap.matched (
  run_id bigint not null references friendmap.run on delete cascade,
  chunk integer not null,
  count integer not null,
  friends bigint[] not null,
  primary key (run_id, chunk)
);
comment on table friendmap.matched is 'The friends whom a chunk matched by a row that was not left out, whether or not that row went in.';
