import { parseFaultCounter } from '../../rules/stats.js';
import type { FaultyValues } from '../../vocabulary/reports.js';
import type { Sql, Transaction } from '../database.js';

const MOST_GROUPS = 100;
const MOST_VALUES = 20;

/** `counted` holds, for each fault's counter, how often each text had that fault. */
export async function saveFaultyValues(
  tx: Transaction,
  runId: number,
  counted: Map<string, Map<string, number>>,
): Promise<void> {
  if (counted.size === 0) return;
  const groups = [...counted].map(([counter, texts]) => ({
    counter,
    texts: [...texts.keys()],
    counts: [...texts.values()],
  }));
  await tx.run(
    `insert into friendmap.faulty_value (run_id, counter, texts, counts)
     select $1, * from json_to_recordset($2) as (counter text, texts text[], counts integer[])`,
    [runId, JSON.stringify(groups)],
  );
}

/** Exact over the whole file. Postgres sums them, and spills to disk where they outgrow its memory. */
export async function commonestFaultyValues(sql: Sql, runId: number): Promise<FaultyValues[]> {
  const groups = await sql.rows<{ counter: string; values: FaultyValues['values'] }>(
    `select counter, json_agg(json_build_object('value', value, 'count', count) order by rank) as values
     from (
       select counter, value, sum(count) as count, sum(sum(count)) over (partition by counter) as total,
         row_number() over (partition by counter order by sum(count) desc, value) as rank
       from (
         select counter collate "C", unnest(texts) collate "C" as value, unnest(counts) as count
         from friendmap.faulty_value where run_id = $1
       ) listed
       group by counter, value
     ) ranked
     where rank <= ${MOST_VALUES} group by counter, total order by total desc, counter limit ${MOST_GROUPS}`,
    [runId],
  );
  return groups.flatMap(({ counter, values }) => {
    const group = parseFaultCounter(counter);
    return group ? { ...group, values } : [];
  });
}
