// Shows the page that the address names. The part after "#" is empty for the home page, a kind
// ("units"), an asset ("units.Pyra"), or one of `pages` ("compare/units?of=Pyra").

// The pages that are not about one asset, by name. Each has a title, and view(rest), which makes its
// nodes from the text after the slash. One with available() has no link while that returns false.
const pages = new Map();

// What a live page does in its own way.
const hooks = {
  fillStudies: () => fillStudiesFromFile(),
  value: (asset, field) => linked(asset, field),
  actions: () => [], // buttons under an asset's heading
  below: () => [], // nodes under an asset's own study
};

function address() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1); // it was cut short inside an escape
  }
}

// current returns the asset that is on show, if there is one.
const current = () => byPath?.get(address());

// replaceAddress changes the address without a new entry in the history, and without showing anything.
const replaceAddress = text => history.replaceState(history.state, '', '#' + text);

function route() {
  const asset = current(), [, name, rest] = location.hash.match(/^#?([^/]*)\/?(.*)/);
  if (asset) return {title: fullName(asset), view: assetView(asset), facts: factsView(asset)};
  if (pages.has(name)) return {title: pages.get(name).title, view: pages.get(name).view(rest)};
  if (byKind.has(address())) return {title: kindPlural(name), view: kindView(name)};
  return address() ? {title: msg('No such page'), view: notFoundView(address())} : {view: homeView()};
}

function show() {
  const {title, view, facts} = route();
  document.title = [title, catalog.name, 'gasctl'].filter(Boolean).join(' · ');
  setChildren($('view'), view);
  setChildren($('facts'), facts);
  markCurrent();
  showVerdicts();
  hooks.fillStudies();
}

addEventListener('hashchange', () => {
  if (!catalog) return;
  show();
  closeMenu();
  // The link that had the focus may be gone. The Tab key then goes on from the new page.
  if (!document.activeElement.checkVisibility() || document.activeElement === document.body) $('view').focus({preventScroll: true});
  enterPage();
});
