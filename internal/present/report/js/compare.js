// The page "Compare": its address, and the controls that change it.
//
// A choice is {kind, axis, names, at, sort, rising}. Its address is compare/units?of=Pyra&of=Brann&by=level&at=6&sort=Attack.

const mostCompared = 200;
const lastCompared = new Map(); // the last choice of each kind

const axesOf = kind => (catalog.axes ?? []).filter(axis => axis.kind === kind);
const comparable = kind => (byKind.get(kind) ?? []).filter(asset => asset.compared);
const comparedKinds = () => [...byKind.keys()].filter(kind => comparable(kind).length);

pages.set('compare', {title: msg('Compare##page'), view: compareView, available: () => comparedKinds().length > 0});

function readChoice(rest) {
  const [, named, query] = rest.match(/^([^?]*)\??(.*)/), params = new URLSearchParams(query);
  const kind = named || comparedKinds()[0], at = Number(params.get('at') || NaN);
  if (!comparedKinds().includes(kind)) return undefined;
  if (!query && lastCompared.has(kind)) return readChoice(choiceAddress(lastCompared.get(kind)).slice('compare/'.length));
  const names = params.has('of') ? params.getAll('of').filter(Boolean) : comparable(kind).slice(0, 6).map(asset => asset.name);
  return {
    kind, axis: axesOf(kind).find(axis => axis.name === params.get('by')) ?? axesOf(kind)[0],
    names: [...new Set(names)].slice(0, mostCompared), at: Number.isFinite(at) ? at : undefined,
    sort: params.get('sort') ?? undefined, rising: params.get('order') === 'rising',
  };
}

function choiceAddress({kind, axis, names, at, sort, rising}) {
  const params = [...(names.length ? names : ['']).map(name => ['of', name]), ['by', axis?.name], ['at', at], ['sort', sort], ['order', rising ? 'rising' : undefined]];
  return `compare/${kind}?` + new URLSearchParams(params.filter(([, value]) => value !== undefined));
}

// compareLink leads to the page, with an asset added to the last choice of its kind.
function compareLink(kind, asset) {
  if (!asset) return comparable(kind).length > 0 && el('a', {href: '#compare/' + kind}, msg('Compare side by side'));
  const last = lastCompared.get(kind) ?? {kind, names: []};
  return asset.compared && el('a', {href: '#' + choiceAddress({...last, names: [...new Set([...last.names, asset.name])]})}, msg('Compare with others'));
}

function compareView(rest) {
  const choice = readChoice(rest);
  if (!choice) return notFoundView(address());
  const comparison = newComparison(choice, changed);
  function changed() {
    lastCompared.set(choice.kind, choice);
    replaceAddress(choiceAddress(choice));
    comparison.update();
  }
  if (rest.includes('?')) lastCompared.set(choice.kind, choice);
  else if (lastCompared.has(choice.kind)) replaceAddress(choiceAddress(choice)); // or a copy of it would show something else
  const tab = kind => el('a', {href: '#compare/' + kind, ariaCurrent: kind === choice.kind ? 'page' : null, ariaLabel: msg('Compare: {0}', kindPlural(kind))}, kindPlural(kind));
  const controls = el('section.card.choice', assetChooser(choice, changed), axisControls(choice, comparison, changed));
  comparison.update({fill: false}); // show() fills the slots
  return [el('h1', msg('Compare##page')), madeWith(), el('div.tabs', comparedKinds().map(tab)), controls, comparison.node];
}

function assetChooser(choice, changed) {
  const all = comparable(choice.kind), boxes = el('div.boxes', {role: 'group', ariaLabel: msg('What to compare')});
  const filter = el('input', {type: 'search', placeholder: msg('Filter by name, title or tag'), ariaLabel: msg('Filter by name, title or tag'), oninput: list});
  const found = () => filter.value.trim() ? search(filter.value, all) : all;
  const box = asset => el('label', {title: fullName(asset)},
    el('input', {type: 'checkbox', value: asset.name, checked: choice.names.includes(asset.name), onchange: ({target}) => {
      choose(target.checked ? [...choice.names, asset.name] : choice.names.filter(name => name !== asset.name));
    }}), el('span', asset.name, asset.title && asset.title !== asset.name && [' ', el(isNumbered(asset) ? 'span' : 'small', asset.title)]));
  function list() {
    // In a long list, the chosen assets could be out of sight.
    const parts = Map.groupBy(found(), asset => all.length > pageSize && choice.names.includes(asset.name));
    setChildren(boxes, paged([parts.get(true) ?? [], parts.get(false) ?? []].flat(), box, msg('What to compare')), !parts.size && el('p.note', msg('{0} found', 0)));
  }
  function choose(names) {
    choice.names = [...new Set(names)].slice(0, mostCompared);
    for (const input of boxes.querySelectorAll('input')) input.checked = choice.names.includes(input.value);
    changed();
  }
  list();
  return [el('div.actions', filter,
    el('button', msg('Choose all'), {onclick: () => choose([...choice.names, ...found().map(asset => asset.name)])}),
    el('button', msg('Choose none'), {onclick: () => choose([])})), boxes];
}

function axisControls(choice, comparison, changed) {
  const axes = axesOf(choice.kind);
  const select = axes.length > 1 && el('select', {ariaLabel: msg('Compare by'), onchange() {
    Object.assign(choice, {axis: axes[this.selectedIndex], at: undefined});
    changed();
  }}, axes.map(axis => el('option', {value: axis.name, selected: axis === choice.axis}, axis.heading)));
  const range = el('input', {type: 'range', min: 0}), box = el('input', {type: 'number'});
  let places = [];
  range.oninput = () => {
    choice.at = places[range.value];
    comparison.update();
  };
  range.onchange = changed; // browsers limit how often the address may change, so it waits for the end of a drag
  box.oninput = () => {
    if (box.value === '' || !box.validity.valid) return;
    choice.at = Number(box.value);
    changed();
  };
  comparison.onDrawn = (xs, at) => {
    places = xs;
    const label = choice.axis.heading;
    Object.assign(range, {max: Math.max(0, xs.length - 1), ariaLabel: label, ariaValueText: String(at)}, {value: xs.findLastIndex(x => x <= at)});
    Object.assign(box, {ariaLabel: msg('{0}, as a number', label), step: choice.axis.whole ? 1 : 'any', min: choice.axis.whole ? 1 : ''});
    if (document.activeElement !== box) box.value = at;
  };
  return el('div.place-on-axis', select || el('b', choice.axis.heading), range, box);
}
