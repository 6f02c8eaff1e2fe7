import type { VNode } from 'preact';
import type { Question, Review } from '../../features/proposal/schemas.js';
import type { Definition, MappingInput } from '../../vocabulary/spec.js';
import type { NewAttribute } from '../attributes/dialog.js';
import { TargetSelect } from '../attributes/target-select.js';
import type { Editing } from '../parts/setting.js';
import { editingOnly } from '../parts/setting.js';
import { useShop } from '../shop.js';
import { findTarget, targetOptions } from '../targets.js';
import { useWords } from '../words/index.js';
import { Mapping } from './mapping.js';

/** Stands in the list of targets for these two. */
const SPLIT_NAME = 'name';
const NAME_PARTS = (['firstname', 'lastname'] as const).map((part) => ({ part, target: `field.${part}` }));

interface Props extends Editing {
  column: string;
  /** All of the file's. */
  columns: string[];
  /** As the file has them. */
  cells: string[];
  review: Review | undefined;
  questions: Question[];
  proposeAttribute(): Promise<NewAttribute>;
}

/** A column of the file, which may be saved to several targets. */
export function Column({
  column,
  columns,
  cells,
  review,
  questions,
  proposeAttribute,
  ...editing
}: Props): VNode {
  const t = useWords();
  const words = t.columns;
  const { targets } = useShop();
  const { choices, onChange } = editing;
  const isKey = choices.keys.some(({ csvColumn }) => csvColumn === column);
  const own = choices.mappings.filter(({ csvColumn }) => csvColumn === column);
  const unmapped: MappingInput = { csvColumn: column, target: '' };
  const lines = own.length > 0 ? own : [unmapped];
  const options = targetOptions(t, targets);
  if (NAME_PARTS.every(({ target }) => findTarget(targets, target)))
    options.push([SPLIT_NAME, words.splitName]);

  function setLines(next: MappingInput[]): void {
    onChange({
      ...choices,
      mappings: [...choices.mappings.filter((other) => !own.includes(other)), ...next],
    });
  }

  function saveAs(at: number, target: string, newAttribute?: Definition): void {
    // What protects stored values, or clears them, holds for any target. The other options were for the old one.
    const { mode } = lines[at] ?? {};
    const kept = { csvColumn: column, ...((mode === 'fill' || mode === 'replace') && { mode }) };
    if (target === SPLIT_NAME) setLines(NAME_PARTS.map((part) => ({ ...kept, ...part })));
    else if (target) setLines(lines.with(at, { ...kept, target, newAttribute }));
    // The first name's line is where the split was chosen, so it stands for both parts.
    else
      setLines(lines.filter(({ part }, place) => place !== at && !(part && lines[at]?.part === 'firstname')));
  }

  /** Of two columns with one target, only the first is reviewed. */
  const sampleOf = (mapping: MappingInput): Review['samples'][number] | undefined =>
    choices.mappings.find(({ target }) => target === mapping.target) === mapping
      ? review?.samples.find(({ target }) => target === mapping.target)
      : undefined;

  return (
    <fieldset class="column" aria-label={column}>
      <div class="about">
        <strong>{column}</strong> {isKey && <span class="badge success">{words.isKey}</span>}
        <p class="quiet samples">{cells.join(' · ')}</p>
      </div>
      {lines.map((mapping, at) => (
        <Mapping
          key={at}
          mapping={mapping}
          columns={columns}
          sample={sampleOf(mapping)}
          questions={questions.filter(({ target }) => target === mapping.target)}
          onSaveTwice={() => setLines([...lines, unmapped])}
          {...editingOnly(editing, mapping)}
        >
          <TargetSelect
            label={words.saveAs}
            mapping={mapping}
            propose={proposeAttribute}
            options={[['', isKey && at === 0 ? words.keyOnly : words.skip], ...options]}
            onChange={(target, newAttribute) => saveAs(at, target, newAttribute)}
          />
        </Mapping>
      ))}
    </fieldset>
  );
}
