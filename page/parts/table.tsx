import type { ComponentChildren, VNode } from 'preact';

interface Props {
  label: string;
  kind: 'preview' | 'figures' | 'changes';
  header: string[];
  rows: ComponentChildren[][];
}

export function Table({ label, kind, header, rows }: Props): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table
    <div class="scroller" tabIndex={0}>
      <table class={kind} aria-label={label}>
        <thead>
          <tr>
            {header.map((name, column) =>
              name ? (
                <th key={column} scope="col">
                  {name}
                </th>
              ) : (
                <td key={column} />
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {header.map((_, column) => (
                <td key={column}>{cells[column]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
