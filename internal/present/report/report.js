'use strict';
// Shows one asset of the catalog at a time. A designer's text is only ever set as text. The only
// markup that is taken from data is what gasctl has rendered and escaped.

const $ = id => document.getElementById(id);

// el('a.link', {href}, 'text', child) makes an element.
function el(name, ...parts) {
  const [tag, ...classes] = name.split('.');
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(' ');
  for (const part of parts.flat()) {
    if (part instanceof Node || typeof part === 'string') node.append(part);
    else if (part) Object.assign(node, part);
  }
  return node;
}

// The kinds that designers look at most come first.
const firstKinds = ['targets', 'units', 'abilities', 'scenarios', 'effects', 'items', 'affixes', 'loot', 'curves'];
const pageSize = 200;

let catalog, byPath, byKind;

// What a live page does in its own way.
const hooks = {
  fillStudies() {
    for (const slot of document.querySelectorAll('[data-study]')) {
      // A study is kept as text until it is looked at, so that thousands cost next to nothing to open.
      slot.innerHTML = $('study:' + slot.dataset.study)?.textContent ??
        '<p class="note">The project is large, so this file has no charts for this asset. gasctl serve draws them.</p>';
    }
  },
  value: (asset, field) => linked(asset, field.text),
  related: () => [],
};

function load(next) {
  catalog = next;
  byPath = new Map();
  byKind = new Map(firstKinds.map(kind => [kind, []]));
  for (const asset of catalog.assets) {
    asset.path = asset.kind + '.' + asset.name;
    asset.fields ??= [];
    asset.uses = (asset.uses ?? []).map(index => catalog.assets[index]);
    asset.users = [];
    asset.names = (asset.name + '\n' + (asset.title ?? '')).toLowerCase();
    asset.words = [asset.path, asset.title, asset.description, asset.place, ...asset.fields.map(f => f.path + ' ' + f.text)].join('\n').toLowerCase();
    byPath.set(asset.path, asset);
    if (!byKind.has(asset.kind)) byKind.set(asset.kind, []);
    byKind.get(asset.kind).push(asset);
  }
  for (const asset of catalog.assets) for (const used of asset.uses) used.users.push(asset);
  for (const [kind, assets] of byKind) if (!assets.length) byKind.delete(kind);
  $('home').textContent = catalog.name;
  document.title = catalog.name + ' · gasctl';
  showList();
  show();
}

const kindName = kind => kind.replace('_', ' ');
const link = (asset, ...more) => el('a', {href: '#' + encodeURIComponent(asset.path), title: asset.path}, asset.name, ...more);
// titledLink adds the title to a name that has no letter.
const titledLink = asset => link(asset, asset.title && !/\p{L}/u.test(asset.name) ? ' ' + asset.title : '');

// paged lists the first items, and a button for the next.
function paged(items, make, from = 0) {
  const nodes = items.slice(from, from + pageSize).map(make);
  const left = items.length - from - pageSize;
  if (left > 0) {
    nodes.push(el('button.more', `${left} more`, {onclick() { this.replaceWith(...paged(items, make, from + pageSize)); }}));
  }
  return nodes;
}

function search(query) {
  const terms = query.split(/\s+/);
  const closeness = asset => asset.names.split('\n').includes(query) ? 0 : terms.every(term => asset.names.includes(term)) ? 1 : 2;
  const found = [[], [], []];
  for (const asset of [...byKind.values()].flat()) {
    if (terms.every(term => asset.words.includes(term))) found[closeness(asset)].push(asset);
  }
  return found.flat();
}

const openKinds = new Set(['units']);

function showList() {
  const query = $('search').value.trim().toLowerCase();
  if (query) {
    const found = search(query);
    $('list').replaceChildren(el('p.note', `${found.length} found`), ...paged(found, asset => link(asset, el('small', kindName(asset.kind)))));
  } else {
    $('list').replaceChildren(...[...byKind].map(([kind, assets]) => el('details',
      {open: openKinds.has(kind), ontoggle() { openKinds[this.open ? 'add' : 'delete'](kind); }},
      el('summary', kindName(kind), el('small', String(assets.length))),
      paged(assets, asset => link(asset, asset.title && el('small', asset.title))))));
  }
  markCurrent();
}

function current() {
  try {
    return byPath.get(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return undefined; // an address that was cut short
  }
}

function markCurrent() {
  const path = current()?.path;
  for (const a of $('list').querySelectorAll('a')) {
    if (a.classList.toggle('current', a.title === path)) a.closest('details')?.setAttribute('open', '');
  }
}

// slot is where a study goes. One that is on show stays until its successor comes.
function slot(path, brief) {
  const node = [...document.querySelectorAll('[data-study]')].find(old => old.dataset.study === path) ?? el('div');
  node.dataset.study = path;
  node.classList.toggle('brief', Boolean(brief));
  return node;
}

function show() {
  const asset = current();
  $('view').replaceChildren(...(asset ? assetView(asset) : overview()).flat().filter(Boolean));
  $('facts').replaceChildren(...(asset ? facts(asset) : []).filter(Boolean));
  markCurrent();
  hooks.fillStudies();
}

function overview() {
  const scenarios = (byKind.get('scenarios') ?? []).filter(asset => asset.studied).slice(0, 4);
  return [
    el('h1', catalog.name),
    $('about')?.content.cloneNode(true),
    el('div', {innerHTML: catalog.diagnostics}),
    el('div.counts', [...byKind].map(([kind, assets]) =>
      el('a', {href: link(assets[0]).href}, kindName(kind) + ' ', el('b', String(assets.length))))),
    byKind.has('targets') && [el('h2', 'Targets'), slot('targets')],
    ...scenarios.map(briefly),
  ];
}

const briefly = asset => [el('h2', link(asset), el('small', asset.description ?? asset.title ?? '')), slot(asset.path, true)];

function assetView(asset) {
  return [
    el('p.kind', kindName(asset.kind), asset.template && ' · a template'),
    el('h1', asset.name, asset.title && el('small', asset.title)),
    asset.description && el('p.description', asset.description),
    el('code.place', asset.place),
    $('about')?.content.textContent.includes(' --set ') && $('about').content.cloneNode(true), // or a what-if could pass for the saved game
    asset.studied && slot(asset.path),
    ...hooks.related(asset).map(briefly),
  ];
}

// linked makes a link of each name in a list that the asset refers to.
function linked(asset, text) {
  return text.split(/(, )/).map(part => {
    const meant = asset.uses.filter(used => used.name === part);
    return meant.length === 1 ? titledLink(meant[0]) : part;
  });
}

function facts(asset) {
  const row = field => el('div', {title: field.place},
    el('dt', field.path, field.from && el('small', ' from ' + field.from)), el('dd', hooks.value(asset, field)));
  const references = (heading, assets) => el('section.card', el('h2', heading),
    assets.length ? [...Map.groupBy(assets, other => other.kind)].map(([kind, some]) =>
      el('p.references', el('small', kindName(kind)), paged(some, titledLink))) : el('p.note', 'Nothing.'));
  return [
    asset.fields.length && el('section.card', el('h2', 'Fields'), el('dl.fields', paged(asset.fields, row))),
    references('Uses', asset.uses),
    references('Used by', asset.users),
  ];
}

$('search').addEventListener('input', () => catalog && showList());
$('search').addEventListener('keydown', event => event.key === 'Enter' && !event.isComposing && $('list').querySelector('a')?.click());
addEventListener('keydown', event => {
  if (event.key === '/' && event.target === document.body) {
    event.preventDefault();
    $('search').focus();
  }
});
addEventListener('hashchange', () => {
  if (catalog) show();
  scrollTo(0, 0);
});
