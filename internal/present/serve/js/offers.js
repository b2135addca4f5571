// The sliders that a page offers by itself, and the numbers in an asset's fields that open one.

const offersAtOnce = 20; // values
let offer = {paths: []}; // of the page that is shown

hooks.value = (asset, field) => {
  if (!field.holds) return linked(asset, field);
  const parts = splitAtNumbers(field);
  return parts.map((part, i) => i % 2 === 0 ? part : el('button.number', part, {
    title: msg('Try another value'),
    ariaLabel: msg('Try another value for {0}', numberName(field.path, parts, i)),
    onclick: async () => addNotices([await tryValue(asset.path + '.' + field.path, i)]),
  }));
};

// offeredPaths lists the values that have sliders on an asset's page. An ability has those of its curves and
// effects, its own, and those of the named magnitudes that it uses.
function offeredPaths(asset) {
  if (asset?.kind === 'curves') return [asset.path];
  if (asset?.kind !== 'abilities') return [];
  const used = new Set([asset]);
  for (const each of used) {
    const written = each.fields.map(field => field.text).join(' ');
    const parts = each.uses.filter(other => ['effects', 'curves', 'magnitudes'].includes(other.kind) && !other.template);
    for (const other of parts.sort((a, b) => written.indexOf(a.name) - written.indexOf(b.name))) used.add(other);
  }
  const ofKind = kind => [...used].filter(each => each.kind === kind);
  const numbersOf = each => each.fields.filter(field => splitAtNumbers(field).length > 1).map(field => each.path + '.' + field.path);
  return [...ofKind('curves').map(curve => curve.path), ...['effects', 'abilities', 'magnitudes'].flatMap(ofKind).flatMap(numbersOf)];
}

// offerSliders replaces the sliders that the previous page offered. Those that have been used stay.
function offerSliders(asset) {
  const state = snapshot + asset?.path;
  if (offer.state === state) return;
  offer = {state, paths: [], rest: offeredPaths(asset)};
  dropUnusedWhatIfs();
  offerMore();
}

async function offerMore() {
  const own = offer, paths = own.rest.splice(0, offersAtOnce);
  if (!paths.length) return;
  const {message: values = [], dropped} = await call('values', paths.map(path => ({path})));
  if (dropped) own.state = undefined;
  if (own !== offer) return;
  for (const saved of values.filter(saved => !saved.error)) {
    const whatIf = addWhatIf(saved), missing = numberIndexes(whatIf.parts).filter(i => !whatIf.tried.has(i));
    for (const i of missing) whatIf.tried.set(i, whatIf.parts[i]);
    if (missing.length) whatIf.node = undefined;
    own.paths.push(saved.path);
  }
  showSliders();
}

function dropUnusedWhatIfs() {
  whatIfs = whatIfs.filter(whatIf => whatIf.isKept || offer.paths.includes(whatIf.saved.path));
  showSliders();
}
