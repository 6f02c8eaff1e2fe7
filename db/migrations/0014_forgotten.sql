create table friendmap.forgotten_friend (
  account_id bigint not null,
  friend_id bigint not null,
  forgetting_id bigint not null references friendmap.forgetting on delete cascade,
  primary key (account_id, friend_id, forgetting_id)
);
comment on table friendmap.forgotten_friend is 'Friends whom no import writes and no export lists, until they are allowed again.';

create table friendmap.forgotten_key (
  account_id bigint not null,
  hash text collate "C" not null,
  forgetting_id bigint not null references friendmap.forgetting on delete cascade,
  primary key (account_id, hash, forgetting_id)
);
comment on table friendmap.forgotten_key is 'Keyed hashes of the phones, emails and other keys of forgotten people.';

create table friendmap.hash_secret (
  account_id bigint primary key,
  secret uuid not null default gen_random_uuid()
);
comment on table friendmap.hash_secret is 'The key of the hashes in forgotten_key, so that one person has unrelated hashes in two accounts.';

-- The row of an upload outlasts a forgetting, so that its drafts can say what became of it.
alter table friendmap.upload add is_forgotten boolean not null default false;

-- An interrupted forgetting goes on with its friend and their keys, but not with keys that it had only inferred.
update friendmap.forgetting_person set person = jsonb_strip_nulls(jsonb_build_object(
  'friend', person::jsonb -> 'ids' -> 0,
  'names', person::jsonb -> 'names',
  'keys', (
    select coalesce(jsonb_agg(jsonb_build_object(
      'field', trace -> 'field', 'text', trace -> 'text', 'isAsked', trace ->> 'source' = 'asked', 'shared', trace -> 'shared')), '[]')
    from jsonb_array_elements(person::jsonb -> 'traces') trace where trace ->> 'source' <> 'learnt')))::text;

update friendmap.forgetting set left_over = (left_over::jsonb || '{"unsearched": [], "expires": null}')::json;

-- A watched file's name may name a customer, so it is kept only until the file has been read.
alter table friendmap.seen_file add unread_name text;
update friendmap.seen_file
set unread_name = case when is_unread then name end, name = encode(sha256(convert_to(name, 'utf8')), 'hex');
alter table friendmap.seen_file drop is_unread;
alter table friendmap.seen_file rename name to name_hash;
create index seen_file_unread on friendmap.seen_file (saved_id) where unread_name is not null;
update friendmap.saved_file set origin = null where state <> 'arrived';

-- Expired runs are purged once more, now of file names, values and headers that were a customer's row.
update friendmap.run set cleared_at = null where cleared_at is not null;
