// The project's assets: their kinds, names and links, and the search.

let catalog, byPath, byKind;

// The name of one asset of each kind, and of several. The kinds that designers look at most come first.
const kindNames = new Map(Object.entries({
  targets: [msg('Target##kind'), msg('Targets##kind')],
  units: [msg('Unit##kind'), msg('Units##kind')],
  abilities: [msg('Ability##kind'), msg('Abilities##kind')],
  scenarios: [msg('Scenario##kind'), msg('Scenarios##kind')],
  players: [msg('Player##kind'), msg('Players##kind')],
  effects: [msg('Effect##kind'), msg('Effects##kind')],
  items: [msg('Item##kind'), msg('Items##kind')],
  affixes: [msg('Affix##kind'), msg('Affixes##kind')],
  loot: [msg('Loot table##kind'), msg('Loot tables##kind')],
  curves: [msg('Curve##kind'), msg('Curves##kind')],
  activities: [msg('Activity##kind'), msg('Activities##kind')],
  tables: [msg('Table##kind'), msg('Tables##kind')],
  attributes: [msg('Attribute##kind'), msg('Attributes##kind')],
  profiles: [msg('Profile##kind'), msg('Profiles##kind')],
  magnitudes: [msg('Magnitude##kind'), msg('Magnitudes##kind')],
  damage_types: [msg('Damage type##kind'), msg('Damage types##kind')],
  heal_types: [msg('Heal type##kind'), msg('Heal types##kind')],
  tags: [msg('Tag##kind'), msg('Tags##kind')],
  rarities: [msg('Rarity##kind'), msg('Rarities##kind')],
  containers: [msg('Container##kind'), msg('Containers##kind')],
  counters: [msg('Counter##kind'), msg('Counters##kind')],
  types: [msg('Type##kind'), msg('Types##kind')],
}));

const kindName = kind => kindNames.get(kind)?.[0] ?? kind;
const kindPlural = kind => kindNames.get(kind)?.[1] ?? kind;

let receivedFields = new Map();

// restoreFields puts back the fields that Catalog.Since has left out. It must see every catalog that
// arrives, also one that is never loaded.
function restoreFields({assets}) {
  receivedFields = new Map(assets.map(asset => {
    const path = asset.kind + '.' + asset.name;
    if (asset.sameFields) asset.fields = receivedFields.get(path);
    return [path, asset.fields];
  }));
}

// load shows a new catalog. The live page calls it after each save.
function load(next) {
  catalog = next;
  byPath = new Map();
  byKind = new Map([...kindNames.keys()].map(kind => [kind, []]));
  for (const asset of catalog.assets) {
    asset.path = asset.kind + '.' + asset.name;
    asset.fields ??= [];
    asset.uses = (asset.uses ?? []).map(index => catalog.assets[index]);
    asset.users = [];
    byPath.set(asset.path, asset);
    if (!byKind.has(asset.kind)) byKind.set(asset.kind, []);
    byKind.get(asset.kind).push(asset);
  }
  for (const asset of catalog.assets) for (const used of asset.uses) used.users.push(asset);
  for (const [kind, assets] of byKind) if (!assets.length) byKind.delete(kind);
  showNavigation();
  show();
}

const isNumbered = asset => !/\p{L}/u.test(asset.name);

// shownName adds the title to a name that has no letter: "1002 青龙".
const shownName = asset => asset.title && isNumbered(asset) ? asset.name + ' ' + asset.title : asset.name;

const fullName = asset => asset.title ? asset.name + ' ' + asset.title : asset.name;

const addressOf = asset => '#' + encodeURIComponent(asset.path);

// linkTo makes a link to an asset's page. Its accessible name has the kind, because two kinds may share a name.
function linkTo(asset, ...content) {
  const node = el('a', {href: addressOf(asset), title: fullName(asset), ariaLabel: `${fullName(asset)} (${kindName(asset.kind)})`}, content);
  node.dataset.path = asset.path;
  return node;
}

const link = asset => linkTo(asset, shownName(asset));

// linked makes a link of each name in a list that the asset refers to.
function linked(asset, {path, text}) {
  asset.usesByName ??= Map.groupBy(asset.uses, used => used.name);
  return text.split(/(, )/).map(part => {
    // An ability and an attribute may share a name. A field that is named after a kind says which is meant.
    const same = asset.usesByName.get(part) ?? [], meant = same.length === 1 ? same[0] : same.find(used => used.kind === path);
    return meant ? link(meant) : part;
  });
}

// dependents lists the assets that use an asset, directly or through others, nearest first.
function dependents(asset) {
  const found = new Set([asset]);
  for (const each of found) for (const user of each.users) found.add(user);
  return [...found].slice(1);
}

// fold makes capitals and full-width letters and digits match their plain forms.
const fold = text => text.normalize('NFKC').toLowerCase();

// search returns the assets that have every word of a query. Those with the words in their name or title come first.
function search(query, assets = [...byKind.values()].flat()) {
  query = fold(query).trim();
  const terms = query.split(/\s+/), found = [[], [], []];
  for (const asset of assets) {
    asset.words ??= fold([asset.path, asset.title, asset.description, asset.place, ...asset.fields.map(f => f.path + ' ' + f.text)].join('\n'));
    if (!terms.every(term => asset.words.includes(term))) continue;
    const names = [fold(asset.name), fold(asset.title ?? '')];
    found[names.includes(query) ? 0 : terms.every(term => names.join('\n').includes(term)) ? 1 : 2].push(asset);
  }
  return found.flat();
}
