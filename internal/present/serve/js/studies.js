// Fills the page's slots with studies from the server, and shows the studies that depend on an asset.

const studiesCall = new LatestCall('studies');
let requestedSlots = {};

// fillSlots asks for the slots that do not show the current state yet.
async function fillSlots() {
  const state = currentState(), isBrief = node => node.classList.contains('brief'), stateOf = node => state + isBrief(node);
  const slots = [...document.querySelectorAll('[data-study]')].filter(node => node.shownState !== stateOf(node));
  const isRequested = node => requestedSlots.states?.get(node) === stateOf(node);
  if (slots.length && slots.every(isRequested)) return;
  const request = requestedSlots = {states: new Map(slots.map(node => [node, stateOf(node)]))};
  studiesCall.abort();
  if (!slots.length) return;
  // Figures that are already complete stay while the server is away, because nothing says that they are wrong.
  if (whyNoFigures()) return slots.filter(node => isConnected() || !showsTriedValues(node)).forEach(node => clearSlot(node, whyNoFigures()));

  for (const node of slots) {
    node.shownState = undefined;
    Object.assign(node.dataset, {state: 'stale', working: msg('Working…')});
  }
  const {error} = await studiesCall.send(slots.map(node => ({path: node.dataset.study, brief: isBrief(node)})), message => {
    for (const node of slots.filter(node => node.dataset.study === message.path)) {
      node.shownState = message.preview ? undefined : request.states.get(node);
      fillSlot(node, message);
    }
  });
  if (requestedSlots === request) requestedSlots = {};
  if (error) slots.forEach(node => clearSlot(node, msg('There are no figures, because a what-if has an error. Change it, or remove it.')));
}

const showsTriedValues = node => node.dataset.state === 'done' && node.triedValues === JSON.stringify(triedValues());

// fillSlot replaces a study's HTML. Tables that the user has expanded stay expanded.
function fillSlot(node, {html, preview}) {
  const open = [...node.querySelectorAll('details')].map(details => details.open);
  node.innerHTML = html;
  const now = node.querySelectorAll('details');
  if (now.length === open.length) now.forEach((details, i) => { details.open = open[i]; });
  node.dataset.state = preview ? 'preview' : 'done';
  node.triedValues = JSON.stringify(triedValues());
  node.dispatchEvent(new Event('filled', {bubbles: true}));
}

function clearSlot(node, reason) {
  node.replaceChildren(el('p.no-figures', reason));
  node.dataset.state = 'none';
  node.shownState = undefined;
}

const relatedAtOnce = 6;

// What is shown below the asset's own study: how many of the nearest, and the targets that a what-if has broken.
let related = {};
const relatedNode = el('div');

// relatedAssets lists the assets with studies that use an asset, directly or not, nearest first.
function relatedAssets(asset) {
  const all = dependents(asset), isDependent = new Set([asset, ...all]);
  // A unit's own study shows its attributes, which only its own fields and its profile change.
  const changesAttributes = unit => !['abilities', 'effects'].includes(asset.kind) &&
    unit.uses.some(used => used === asset || used.kind === 'profiles' && isDependent.has(used));
  return all.filter(other => other.studied && (other.kind !== 'units' || changesAttributes(other)));
}

hooks.below = asset => {
  if (related.path !== asset.path) related = {path: asset.path, count: relatedAtOnce, broken: new Set()};
  showRelated(asset);
  return relatedNode;
};

function showRelated(asset) {
  // A target stays first once it has broken, so that the page does not jump while a slider moves back and forth.
  for (const name of brokenTargets()) related.broken.add('targets.' + name);
  const all = relatedAssets(asset);
  const shown = new Set([...all.filter(other => related.broken.has(other.path)).slice(0, related.count), ...all.slice(0, related.count)]);
  const showMore = () => {
    related.count += relatedAtOnce;
    showRelated(asset);
    fillSlots();
    relatedNode.querySelectorAll(':scope > h2 a')[shown.size]?.focus();
  };
  setChildren(relatedNode, [...shown].map(briefly), shown.size < all.length && el('p.related-count',
    msg('These are {0} of the {1} studies that depend on {2}.', shown.size, all.length, shownName(asset)), ' ',
    el('button.more', msg('Show more studies'), {onclick: showMore})));
}

// showBrokenTarget adds the study of a target to the asset's page.
function showBrokenTarget(name) {
  if (!current() || related.broken.has('targets.' + name)) return;
  showRelated(current());
  fillSlots();
}
