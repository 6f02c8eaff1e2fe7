// What it takes to write a workbook of one sheet.

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
export const XML_PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n';
export const SHEET_NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;
const NEEDS_ESCAPES = /[^ -%'-;=?-^`-\ufffd]|_x/;

/** All but `xl/worksheets/sheet1.xml` and the one further part, by name. */
export function workbookParts(sheet: string, further: 'sharedStrings' | 'styles'): Record<string, string> {
  return {
    '[Content_Types].xml':
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>` +
      `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/>` +
      `<Override PartName="/xl/${further}.xml" ContentType="${TYPE}.${further}+xml"/></Types>`,
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml':
      `<workbook xmlns="${SHEET_NAMESPACE}" xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews>` +
      `<sheets><sheet name="${sheet}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships({
      worksheet: 'worksheets/sheet1.xml',
      [further]: `${further}.xml`,
    }),
  };
}

function relationships(targets: Record<string, string>): string {
  const items = Object.entries(targets).map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

export function textElement(text: string): string {
  return `<t${text === text.trim() ? '' : ' xml:space="preserve"'}>${NEEDS_ESCAPES.test(text) ? escaped(text) : text}</t>`;
}

function escaped(text: string): string {
  return text
    .replace(
      /_(?=x[0-9A-Fa-f]{4})|[^\t\n -\ufffd]/g,
      (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}
