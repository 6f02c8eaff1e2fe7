import { parseFaultCounter } from '../../rules/stats.js';
import type { FaultyValues } from '../../vocabulary/reports.js';
import type { Sql, Transaction } from '../database.js';

const MOST_GROUPS = 100;
const MOST_VALUES = 20;
const MOST_ROWS = 20;

/** `counted` holds, for each fault's counter, the rows in which each text had that fault. */
export async function saveFaultyValues(
  tx: Transaction,
  runId: number,
  counted: Map<string, Map<string, number[]>>,
): Promise<void> {
  if (counted.size === 0) return;
  const groups = [...counted].map(([counter, texts]) => ({
    counter,
    texts: [...texts.keys()],
    counts: [...texts.values()].map((rows) => rows.length),
    first_rows: [...texts.values()].map((rows) => firstOf(rows).join()),
  }));
  await tx.run(
    `insert into friendmap.faulty_value (run_id, counter, texts, counts, first_rows)
     select $1, * from json_to_recordset($2) as (counter text, texts text[], counts integer[], first_rows text[])`,
    [runId, JSON.stringify(groups)],
  );
}

function firstOf(rows: number[]): number[] {
  return rows.toSorted((a, b) => a - b).slice(0, MOST_ROWS);
}

/** Exact over the whole file. Postgres sums them, and spills to disk where they outgrow its memory. */
export async function commonestFaultyValues(sql: Sql, runId: number): Promise<FaultyValues[]> {
  const groups = await sql.rows<{
    counter: string;
    values: { value: string; count: number; rows: string | null }[];
  }>(
    `select counter, json_agg(json_build_object('value', value, 'count', count, 'rows', rows) order by rank) as values
     from (
       select counter, value, sum(count) as count, string_agg(rows, ',') as rows,
         sum(sum(count)) over (partition by counter) as total,
         row_number() over (partition by counter order by sum(count) desc, value) as rank
       from (
         select counter collate "C", unnest(texts) collate "C" as value, unnest(counts) as count,
           unnest(first_rows) as rows
         from friendmap.faulty_value where run_id = $1
       ) listed
       group by counter, value
     ) ranked
     where rank <= ${MOST_VALUES} group by counter, total order by total desc, counter limit ${MOST_GROUPS}`,
    [runId],
  );
  return groups.flatMap(({ counter, values }) => {
    const group = parseFaultCounter(counter);
    const withRows = values.map(({ rows, ...counted }) => ({
      ...counted,
      rows: firstOf(rows?.split(',').map(Number) ?? []),
    }));
    return group ? { ...group, values: withRows } : [];
  });
}
