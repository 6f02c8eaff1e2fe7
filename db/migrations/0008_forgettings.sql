-- Who asked to forget a person, when, and what came of it. It holds nothing of the person, and is never purged.
create table friendmap.forgetting (
  id bigint generated always as identity primary key,
  account_id bigint not null,
  requested_by text,
  began_at timestamptz not null default now(),
  finished_at timestamptz,
  removed json not null,
  left_over json
);
create index forgetting_by_account on friendmap.forgetting (account_id, id);

-- All that an unfinished forgetting knows of its person, as it deletes the very data that it learnt that from.
create table friendmap.forgetting_person (
  forgetting_id bigint primary key references friendmap.forgetting on delete cascade,
  person text not null
);
