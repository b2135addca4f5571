// The home page, and the pages of a kind, of an asset, and of an unknown address.

// madeWith repeats the flags of a report whose values were changed by --set, so that it cannot pass for the saved game.
const madeWith = () => $('about')?.dataset.changed && $('about').content.cloneNode(true);

function homeView() {
  const scenarios = (byKind.get('scenarios') ?? []).filter(asset => asset.studied).slice(0, 4);
  const hasTargets = byKind.get('targets')?.some(target => !target.template);
  return [
    el('h1', catalog.name),
    madeWith(),
    hasTargets ? slot('targets') : headline(msg('The project is valid. It has no targets, so nothing checks its balance yet.')),
    catalog.diagnostics && [el('h2', msg('Errors and warnings')), el('div', {innerHTML: catalog.diagnostics})],
    el('h2', msg('In this project')),
    el('div.counts', [...byKind].map(([kind, assets]) => el('a', {href: '#' + kind}, kindPlural(kind) + ' ', el('b', String(assets.length))))),
    scenarios.map(briefly),
    $('about') && !madeWith() && el('footer', $('about').content.cloneNode(true)),
  ];
}

// briefly shows the first part of an asset's study, under a link to its page.
const briefly = asset => [el('h2', link(asset), ' ', el('small', asset.description ?? (isNumbered(asset) ? '' : asset.title))), slot(asset.path, true)];

function kindView(kind) {
  const card = asset => el('li', listedLink(asset), asset.description && el('p.note', asset.description));
  return [
    el('h1', kindPlural(kind), ' ', el('small', String(byKind.get(kind).length))),
    el('div.actions', compareLink(kind)),
    el('ul.assets', paged(byKind.get(kind), card)),
  ];
}

function assetView(asset) {
  return [
    el('p.kind', asset.template ? msg('{0} (a template)', kindName(asset.kind)) : kindName(asset.kind)),
    el('h1', asset.name, asset.title && [' ', el(isNumbered(asset) ? 'span' : 'small', asset.title)]),
    asset.description && el('p.description', asset.description),
    el('div.actions', el('code.place', asset.place), compareLink(asset.kind, asset), hooks.actions(asset)),
    madeWith(),
    el('p', {id: 'verdicts'}),
    asset.studied ? slot(asset.path) : headline(usage(asset)),
    hooks.below(asset),
  ];
}

// usage is the opening sentence of an asset that has no study.
function usage(asset) {
  const first = asset.users.slice(0, 3), others = asset.users.length - first.length;
  const names = el('span', first.map((user, i) => [i > 0 && msg(', ##between names'), link(user)]));
  if (others) return msgParts('{0} is used by {1} and {2} more.', shownName(asset), names, others);
  if (first.length) return msgParts('{0} is used by {1}.', shownName(asset), names);
  return asset.inSettings ? msg("{0} is used by the project's settings.", shownName(asset)) : msg('No other asset names {0}.', shownName(asset));
}

function factsView(asset) {
  const row = field => el('div', {title: field.place},
    el('dt', field.path, field.from && [' ', el('small', msg('from {0}##inherited', field.from))]), el('dd', hooks.value(asset, field)));
  const references = (id, heading, assets, inSettings) => el('section.card', {id}, el('h2', heading),
    [...Map.groupBy(assets, other => other.kind)].map(([kind, some]) =>
      el('p.references', el('small', kindPlural(kind)), paged(some.sort((a, b) => a.name.localeCompare(b.name, undefined, {numeric: true})), link, `${heading} ${kindPlural(kind)}`))),
    inSettings ? el('p.references', msg("The project's settings")) : !assets.length && el('p.note', msg('Nothing.')));
  return [
    asset.fields.length && el('section.card', el('h2', msg('Fields')), el('dl.fields', paged(asset.fields, row, msg('Fields')))),
    references('uses', msg('Uses##assets'), asset.uses),
    references('users', msg('Used by'), asset.users, asset.inSettings),
  ];
}

function notFoundView(wanted) {
  const name = wanted.slice(wanted.indexOf('.') + 1), similar = name ? search(name).slice(0, 10) : [];
  return [
    el('h1', msg('No such page')),
    el('p.answer', msgParts('This project has nothing at {0}. It may have been renamed, removed or disabled.', el('code', '#' + wanted))),
    similar.length && [el('h2', msg('Perhaps one of these')), el('ul.assets', similar.map(asset => el('li', foundLink(asset))))],
    el('p', el('a', {href: '#'}, msg('Go to the overview'))),
  ];
}
