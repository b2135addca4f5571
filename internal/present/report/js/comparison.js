// The answer, the table and the charts of the page "Compare". Every number comes from a slot that
// gasctl has filled (see compare.go). This script only picks, sorts and draws them.

// measuredIn returns the measurements in a slot, or undefined if it has none.
function measuredIn(node) {
  const data = node?.querySelector('data');
  if (data) data.parsed ??= {x: [], figures: [], ...JSON.parse(data.textContent)};
  return data?.parsed;
}

// readingOf returns {value, error} of a figure at x, or undefined if it has no value there.
function readingOf(measured, name, x) {
  const row = measured?.x?.indexOf(x) ?? -1, figure = measured?.figures?.find(each => each.name === name);
  const pick = numbers => Array.isArray(numbers) ? numbers[row] : numbers;
  if (row < 0) return undefined;
  if (!figure) return measured.sparse ? {value: 0} : undefined;
  return pick(figure.values) === null ? undefined : {value: pick(figure.values), error: pick(figure.errors)};
}

const readingText = ({value, error}) => String(value) + (error ? ' ± ' + error : '');

// newComparison returns {node, update, onDrawn}. Call update after the choice has changed.
function newComparison(choice, changed) {
  const results = el('div.compared'), sources = el('div.sources');
  const comparison = {node: el('div.comparison', results, sources), update};
  const slots = new Map();
  let queued = false;

  const pathOf = (asset, at) => `compare/${choice.axis.name}${at === undefined ? '' : '=' + at}/${asset.path}`;
  const chosen = () => choice.names.map(name => byPath.get(choice.kind + '.' + name)).filter(asset => asset?.compared);

  // lacks reports whether an asset can have the chosen place, and its usual measurements do not hold it.
  function lacks(asset) {
    const measured = measuredIn(slots.get(pathOf(asset)));
    const exists = choice.at <= measured?.max && (!choice.axis.whole || Number.isInteger(choice.at) && choice.at >= 1);
    return exists && !measured.x.includes(choice.at);
  }

  // placeSlots makes the page have the slots that the choice needs, and reports whether one is new.
  function placeSlots() {
    const before = new Map(slots), rows = [];
    const needed = chosen().map(asset => [asset, lacks(asset) ? [pathOf(asset), pathOf(asset, choice.at)] : [pathOf(asset)]]);
    if (needed.flatMap(([, paths]) => paths).join('\n') === [...slots.keys()].join('\n')) return false;
    slots.clear();
    for (const [asset, paths] of needed) {
      for (const path of paths) slots.set(path, before.get(path) ?? slot(path));
      rows.push(el('div', link(asset), el('div', paths.map(path => slots.get(path)))));
    }
    setChildren(sources, rows.length && el('h2', msg('Where the figures come from')), rows);
    return [...slots.keys()].some(path => !before.has(path));
  }

  function update({fill = true} = {}) {
    if (placeSlots() && fill) hooks.fillStudies();
    const members = chosen().map((asset, i) => {
      const own = slots.get(pathOf(asset)), here = slots.get(pathOf(asset, choice.at)) ?? own;
      return {asset, colour: 'c' + i % 8 + (i >= 8 ? ' again' : ''), whole: measuredIn(own), here: measuredIn(here), slot: here};
    });
    const xs = placesOf(members), at = choice.at ?? xs.findLast(x => members.every(m => !m.whole?.x.length || m.whole.x.includes(x))) ?? xs.at(-1) ?? 1;
    for (const {here, slot} of members) {
      const command = here?.commandEndsWithX && here.x.includes(at) && slot.querySelector('data ~ code');
      if (command) command.textContent = command.textContent.replace(/\d+$/, at);
    }
    const focused = results.contains(document.activeElement) ? document.activeElement.dataset.sort : undefined;
    const scrolled = results.querySelector('.scroll')?.scrollLeft ?? 0;
    setChildren(results, missingNote(choice), comparisonView(choice, members, xs, at, changed));
    results.querySelector('.scroll')?.scrollTo(scrolled, 0);
    [...results.querySelectorAll('[data-sort]')].find(button => button.dataset.sort === focused)?.focus({preventScroll: true});
    comparison.onDrawn(xs, at);
  }

  // Slots are filled one after another, so this draws once for all that arrive in one frame.
  comparison.node.addEventListener('filled', event => {
    if (queued || event.target === results) return;
    queued = true;
    requestAnimationFrame(() => {
      queued = false;
      if (!comparison.node.isConnected) return;
      update();
      results.dispatchEvent(new Event('filled', {bubbles: true})); // the page has grown, so a scroll position can be restored
    });
  });
  return comparison;
}

// placesOf lists the places on the axis that the charts and the slider cover.
function placesOf(members) {
  const all = members.map(member => member.whole).filter(Boolean);
  const low = Math.min(...all.map(m => m.drawn?.[0] ?? -Infinity)), high = Math.max(...all.map(m => m.drawn?.[1] ?? Infinity));
  return [...new Set(all.flatMap(m => m.x))].filter(x => x >= low && x <= high).sort((a, b) => a - b);
}

// figuresOf lists the figures that are not 0 throughout, for at least one member.
function figuresOf(members) {
  const all = members.flatMap(m => [m.whole, m.here, m.whole?.saved]).flatMap(measured => measured?.figures ?? []);
  return [...Map.groupBy(all, figure => figure.name)].filter(([, same]) => same.some(figure => [figure.values].flat().some(Boolean)))
    .map(([name, same]) => ({name, label: same[0].label ?? name, heading: same[0].heading ?? name, moves: same.some(figure => Array.isArray(figure.values))}));
}

function missingNote({kind, names}) {
  const missing = names.filter(name => !byPath.get(kind + '.' + name)?.compared);
  return missing.length && el('p.answer.unclear', msg('The address names {0}, which this project does not have or cannot compare.', missing.join(msg(', ##between names'))));
}

function comparisonView(choice, members, xs, at, changed) {
  if (!members.length) return el('p.answer', msg('Choose two or more above, to see them side by side.'));
  const valueOf = (member, figure) => readingOf(member.here, figure.name, at)?.value;
  const differs = figure => new Set(members.map(member => valueOf(member, figure))).size > 1;
  // A figure that is the same for everyone at every place goes last, where a wide table hides it.
  const isConstant = figure => members.length > 1 && !figure.moves &&
    new Set(members.map(member => valueOf(member, figure)).filter(value => value !== undefined)).size <= 1;
  const figures = figuresOf(members).sort((a, b) => isConstant(a) - isConstant(b));
  const sorted = figures.find(figure => figure.name === choice.sort) ?? figures.find(differs) ?? figures[0];
  const direction = choice.rising ? 1 : -1, rows = [...members];
  if (choice.sort === '') {
    rows.sort((a, b) => direction * a.asset.name.localeCompare(b.asset.name, undefined, {numeric: true}));
  } else if (sorted) { // a member without a value goes last in either order
    rows.sort((a, b) => (valueOf(a, sorted) === undefined) - (valueOf(b, sorted) === undefined) || direction * (valueOf(a, sorted) - valueOf(b, sorted)) || 0);
  }
  const sortBy = name => {
    const again = name === (choice.sort === '' ? '' : sorted?.name);
    Object.assign(choice, {sort: name, rising: again ? !choice.rising : name === ''});
    changed();
  };
  const charts = figures.toSorted((a, b) => b.moves - a.moves).map(figure => figureChart(figure, members, choice.axis, xs, at)).filter(Boolean);
  return [
    Object.assign(headline(comparisonAnswer(members, sorted, choice.axis, at)), {role: 'status'}),
    comparisonTable(choice, rows, figures, choice.sort === '' ? '' : sorted?.name, at, sortBy),
    charts.length && members.length > mostLines && el('p.note', msg('The charts draw the first {0} of {1}. The table has them all.', mostLines, members.length)),
    el('div.figures', charts),
  ];
}

const andList = names => names.length > 1 ? msg('{0} and {1}', names.slice(0, -1).join(msg(', ##between names')), names.at(-1)) : names[0];

const placeText = (axis, at) => axis.whole ? msg('{0} {1}##a place on an axis', axis.label, at) : `${axis.label} = ${at}`;

function comparisonAnswer(members, figure, axis, at) {
  if (members.some(member => !member.slot.firstChild)) return msg('Calculating…##comparison');
  const place = placeText(axis, at);
  const known = figure ? members.map(m => ({name: shownName(m.asset), ...readingOf(m.here, figure.name, at)})).filter(m => m.value !== undefined) : [];
  if (!known.length) return msg('There are no figures to compare at {0}.', place);
  known.sort((a, b) => b.value - a.value);
  const [top, bottom] = [known[0], known.at(-1)];
  if (members.length === 1) return msg('At {0}, {1} has {2} {3}. Choose more to compare it with.', place, top.name, figure.label, readingText(top));
  if (known.length === 1) return msg('At {0}, only {1} has a value for {2}: {3}.', place, top.name, figure.label, readingText(top));
  if (top.value === bottom.value) return msg('At {0}, {1} have the same {2}: {3}.', place, known.length, figure.label, readingText(top));
  const tied = one => {
    const names = known.filter(other => other.value === one.value).map(other => other.name);
    return names.length > 3 ? msg('{0} and {1} more##tied', names[0], names.length - 1) : andList(names);
  };
  return msg('At {0}, the highest {1} is {3} ({2}) and the lowest is {5} ({4}).', place, figure.label, tied(top), readingText(top), tied(bottom), readingText(bottom));
}

// whyBlank says why a member has no row at a place.
function whyBlank({here, slot}, axis, at) {
  if (!slot.firstChild) return '…';
  if (!here?.x.length) return msg('No figures; the reason is below the charts.');
  return msg('It has no {0}.', placeText(axis, at));
}

function comparisonTable({kind, axis, rising}, rows, figures, sort, at, sortBy) {
  const heading = (name, label) => {
    const button = el('button', label, {ariaLabel: msg('Sort by {0}', label), onclick: () => sortBy(name)});
    button.dataset.sort = name;
    return el(name ? 'th.n' : 'th', {scope: 'col', ariaSort: name !== sort ? null : rising ? 'ascending' : 'descending'}, button);
  };
  const largest = figures.map(figure => Math.max(...rows.map(row => readingOf(row.here, figure.name, at)?.value ?? 0)));
  const cell = (member, figure, i) => {
    const reading = readingOf(member.here, figure.name, at), saved = readingOf(member.here.saved, figure.name, at);
    const node = el('td.n', saved && saved.value !== reading?.value && [el('del', String(saved.value)), ' '],
      reading ? String(reading.value) : '–', reading?.error && el('small', ' ± ' + reading.error));
    node.style.setProperty('--share', (reading?.value > 0 ? 100 * reading.value / largest[i] : 0) + '%');
    return node;
  };
  const row = member => el('tr', {className: member.colour}, el('td', el('i'), listedLink(member.asset)),
    member.here?.x.includes(at) ? figures.map((figure, i) => cell(member, figure, i)) : el('td.note', {colSpan: figures.length || 1}, whyBlank(member, axis, at)));
  return el('div.scroll', el('table', {ariaLabel: msg('Figures at {0}', placeText(axis, at))},
    el('thead', el('tr', heading('', kindName(kind)), figures.map(figure => heading(figure.name, figure.heading)))),
    el('tbody', rows.map(row))));
}

const mostLines = 16;

// figureChart draws one figure of all members. There is no chart if it would be one flat line, or one point.
function figureChart(figure, members, axis, xs, at) {
  const pointsOf = measured => {
    const points = [];
    for (const x of measured?.x?.filter(x => x >= xs[0] && x <= xs.at(-1)) ?? []) {
      const reading = readingOf(measured, figure.name, x), last = points.at(-1);
      if (!reading) continue;
      points.push({
        x, y: reading.value, text: `${placeText(axis, x)}: ${readingText(reading)}`,
        gap: axis.whole && last && x - last.x > 1, // nothing is known of the levels between
        jump: last && measured.steps?.some(([from, to]) => from <= last.x && last.x < to),
      });
    }
    return points;
  };
  const lines = members.slice(0, mostLines).flatMap(({asset, colour, whole}) => {
    if (![whole, whole?.saved].some(measured => measured?.figures?.some(each => each.name === figure.name))) return [];
    const points = pointsOf(whole), saved = pointsOf(whole?.saved), name = shownName(asset);
    const changed = saved.length && JSON.stringify(saved) !== JSON.stringify(points);
    return [changed && {name: msg('{0}, saved', name), colour, points: saved, saved: true}, points.length && {name, colour, points}].filter(Boolean);
  });
  const varies = new Set(lines.flatMap(line => line.points.map(point => point.y))).size > 1;
  return varies && xs.length > 1 && lineChart(msg('{0} by {1}##chart', figure.heading, axis.label), lines, axis, at);
}
