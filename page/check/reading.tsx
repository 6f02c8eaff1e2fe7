import type { VNode } from 'preact';
import type { MappingInput } from '../../vocabulary/spec.js';
import { message, say } from '../../words/index.js';
import { choicesOf } from '../choices.js';
import { answerIn, mappingSetting, optionsOf } from '../settings.js';
import { useShop } from '../shop.js';
import { findTarget, targetLabel, valueText } from '../targets.js';
import type { Job, Validation } from '../types.js';
import { useWords } from '../words/index.js';

/** How the check read the file, which is how the import will. */
export function Reading({ job, report }: { job: Job; report: Validation }): VNode {
  const t = useWords();
  const words = t.check;
  const { name, account, targets } = useShop();
  const { sheet, headerRow, dateOrders = {} } = report.reading ?? {};
  const choices = choicesOf(job);
  const { mappings, options } = choices;
  const { duplicates, hiddenRows } = t.jobOptions;

  /** Only for a mapping that does more than copy its column. */
  function howSaved({
    csvColumn,
    value,
    separators,
    per,
    asOf,
    exclusive,
    target: name,
  }: MappingInput): string | false {
    const target = findTarget(targets, name);
    if (!target) return false;
    const answers = optionsOf(target)
      .filter((option) => option !== 'dateOrder')
      .map((option) => mappingSetting(t, option, target))
      .flatMap((setting) => setting.answers[answerIn(choices, setting, name)]?.text ?? []);
    if (separators) answers.push(say(message('answer.separators', { separators }), t.language));
    if (per) answers.push(say(message('answer.per', { columns: [per].flat() }), t.language));
    if (asOf) answers.push(t.orders.newestOnly);
    if (exclusive) answers.push(t.orders.onlyThese);
    const texts = csvColumn
      ? answers
      : [`${t.columns.constant} “${valueText(t, value, target)}”`, ...answers];
    return texts.length > 0 && `${targetLabel(t, targets, name)}: ${texts.join(' · ')}`;
  }

  const facts: [string, (string | false | undefined)[]][] = [
    [words.shop, [name]],
    [t.file.sheet, [sheet]],
    [t.file.headerRow, [headerRow !== undefined && (headerRow ? t.row(headerRow) : t.file.noHeader)]],
    [
      words.keys,
      (report.keys ?? []).map(({ csvColumn, field, found }) =>
        words.keyFound(csvColumn, targetLabel(t, targets, field), found),
      ),
    ],
    [
      t.mappingOptions.dateOrder.label,
      Object.entries(dateOrders).map(
        ([column, order]) => `“${column}” ${t.mappingOptions.dateOrder.choices[order]}`,
      ),
    ],
    [
      t.columns.replacements,
      mappings.flatMap(({ csvColumn, target, values }) => {
        const pairs = Object.entries(values ?? {}).map(
          ([from, to]) => `${from} → ${valueText(t, to, findTarget(targets, target))}`,
        );
        return pairs.length > 0 && `“${csvColumn}” ${pairs.join(', ')}`;
      }),
    ],
    [
      t.orders.only,
      (options.where ?? []).map(({ csvColumn, in: values }) => `“${csvColumn}” ${valueText(t, values)}`),
    ],
    [words.options, mappings.map(howSaved)],
    [duplicates.label, [duplicates.choices[options.duplicates ?? account.duplicates]]],
    [hiddenRows.label, [options.hiddenRows && hiddenRows.choices[options.hiddenRows]]],
    [words.notes, [words.noAutomations, words.canUndo]],
  ];
  return (
    <section class="card">
      <h2>{words.reading}</h2>
      <dl class="facts">
        {facts.map(
          ([label, lines]) =>
            lines.some(Boolean) && (
              <div key={label}>
                <dt class="quiet">{label}</dt>
                {[...new Set(lines)].map((line) => line && <dd key={line}>{line}</dd>)}
              </div>
            ),
        )}
      </dl>
    </section>
  );
}
