// Triggers that stop a statement in the middle of a step for as long as a test likes, and that audit every write.
import pg from 'pg';
import { until } from '../../dev/site/processes.js';

// A gate is shut while the test holds advisory lock (1, key); whoever stands at it holds (2, key).
// It polls, because a wait for the lock would run into the chunk's lock_timeout.
const SCHEMA = `
create function gate_key(name text) returns integer language sql as 'select hashtext(name) & 2147483647';

create function pass_gate(name text) returns void language plpgsql as $$
begin
  perform pg_advisory_lock_shared(2, gate_key(name));
  while not pg_try_advisory_lock_shared(1, gate_key(name)) loop perform pg_sleep(0.05); end loop;
  perform pg_advisory_unlock_shared(1, gate_key(name)), pg_advisory_unlock_shared(2, gate_key(name));
end $$;

create function job_gate() returns trigger language plpgsql as $$
declare
  changed jsonb := to_jsonb(new);
begin
  perform pass_gate(tg_argv[0] || ' ' || coalesce(changed ->> 'account_id', changed ->> 'line_oa_id',
    (select account_id::text from friendmap.run where id = (changed ->> 'run_id')::bigint)));
  return null;
end $$;

create trigger gate after insert on friendmap.run for each row execute function job_gate('loadJob');
create trigger gate after insert on friendmap.staging for each row execute function job_gate('buildLookup');
create trigger log_gate after update of error_log_path on friendmap.run
  for each row execute function job_gate('uploadErrorLog');
create trigger gate after update on import_mapping_job
  for each row when (new.status not in ('pending', 'processing'))
  execute function job_gate('finalizeJob');

create table audit (id serial, account_id integer, user_id text, tier text, xid xid8 default pg_current_xact_id());

create function audit_friend() returns trigger language plpgsql as $$
begin
  insert into audit (account_id, user_id, tier) values (new.line_oa_id, new.user_id, new.custom_attribute ->> 'tier');
  return null;
end $$;

create trigger audit after insert or update on line_user
  for each row when (current_setting('application_name') like 'friendmap%') execute function audit_friend();

-- After the chunk's writes, as a slow write would only be split off and postponed.
create function friend_gate() returns trigger language plpgsql as $$
begin
  perform pass_gate(user_id || ' ' || account_id) from audit where xid = pg_current_xact_id();
  return null;
end $$;

create trigger gate before insert on friendmap.tally for each statement execute function friend_gate();`;

export async function installGates(site) {
  await site.sql(SCHEMA);
  // Or a killed worker's lone statement would stand at its gate for good.
  await site.sql(`alter database ${site.name} set client_connection_check_interval = '1s'`);
}

/** `place` is a step of the import, or the user id of a friend whose chunk has written and is yet to commit. */
export async function shutGate(site, account, place) {
  const name = `${place} ${account.id}`;
  const keeper = new pg.Client(site.env.DATABASE_URL).on('error', () => {});
  await keeper.connect();
  const standing = async () => {
    const sessions = await site.sql(
      `select pid from pg_locks join pg_stat_activity using (pid)
       where locktype = 'advisory' and classid = 2 and objid = gate_key($1) and datname = current_database()`,
      [name],
    );
    return sessions.map(({ pid }) => pid);
  };
  const seen = new Set();
  const gate = {
    shut: () => keeper.query('select pg_advisory_lock(1, gate_key($1))', [name]),
    /** Waits for a session that has not stood here before. */
    async reached() {
      const newcomer = async () => (await standing()).find((pid) => !seen.has(pid));
      seen.add(await until(`a step at the gate ${name}`, newcomer, { everyMs: 200 }));
    },
    async open() {
      await keeper.query('select pg_advisory_unlock_all()');
      await until(`the gate ${name} to clear`, async () => (await standing()).length === 0);
    },
  };
  await gate.shut();
  return gate;
}

/** How many of the account's friends were written once, how many twice, and so on. */
export async function timesWritten(site, account) {
  const counts = await site.sql(
    `select times, count(*)::integer as friends
     from (select count(*) as times from audit where account_id = $1 group by user_id) friend group by times`,
    [account.id],
  );
  return Object.fromEntries(counts.map(({ times, friends }) => [times, friends]));
}
