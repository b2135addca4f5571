'use strict';
// Sorts a result's table by the column whose header is pressed: up, then down, then as it was.
{
  const originalOrder = new WeakMap();
  const collator = new Intl.Collator(document.documentElement.lang, {numeric: true});

  // The key of a cell is its own text, without the saved value before it and the error after it.
  const keyOf = (cell, numeric) => {
    const text = [...cell.childNodes].filter(node => node.nodeType === Node.TEXT_NODE).map(node => node.data).join('').trim();
    if (text === '') return undefined;
    return numeric ? parseFloat(text.replace('>', '')) : text;
  };

  addEventListener('click', event => {
    const header = event.target.closest?.('table.sortable th');
    if (!header) return;
    const table = header.closest('table');
    if (!originalOrder.has(table)) originalOrder.set(table, [...table.tBodies].map(body => [body, [...body.rows]]));
    const groups = originalOrder.get(table);
    const order = {none: 'ascending', ascending: 'descending'}[header.getAttribute('aria-sort') ?? 'none'];
    for (const other of header.parentNode.cells) other.removeAttribute('aria-sort');
    if (!order) {
      for (const [body, rows] of groups) for (const row of rows) body.append(row);
      return;
    }
    header.setAttribute('aria-sort', order);
    const numeric = header.classList.contains('n');
    const direction = order === 'ascending' ? 1 : -1;
    const keyed = groups.flatMap(([, rows]) => rows).map(row => ({row, key: keyOf(row.cells[header.cellIndex], numeric)}));
    keyed.sort((a, b) => {
      if (a.key === undefined || b.key === undefined) return (a.key === undefined) - (b.key === undefined); // blanks go last
      return direction * (numeric ? a.key - b.key : collator.compare(a.key, b.key));
    });
    for (const [body] of groups) body.replaceChildren();
    for (const {row} of keyed) table.tBodies[0].append(row);
  });
}
