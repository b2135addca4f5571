// Restores the scroll position after Back, Forward and a reload. The browser cannot, because a page
// gets its content only after the browser has tried.

history.scrollRestoration = 'manual';

// How each entry of the history was left, by the id in its state: {y, open}, where open says which tables were expanded.
const positions = new Map();
let shownEntry;
let pendingPosition; // that is being restored while the studies arrive

const expandable = () => [...$('view').querySelectorAll('details')];

function enterPage() {
  shownEntry = history.state?.entry ?? Math.random();
  pendingPosition = positions.get(shownEntry) ?? history.state?.position;
  history.replaceState({entry: shownEntry}, '');
  scrollTo(0, 0);
  restorePosition();
}

function restorePosition() {
  if (!pendingPosition) return;
  const {y, open} = pendingPosition, tables = expandable();
  if (tables.length === open.length) tables.forEach((table, i) => { table.open = open[i]; });
  scrollTo(0, y);
}

function recordPosition() {
  // The address changes before the page does, and a link to "#" scrolls the old page to its top.
  if (!pendingPosition && history.state?.entry === shownEntry) positions.set(shownEntry, {y: scrollY, open: expandable().map(table => table.open)});
}

addEventListener('filled', restorePosition);
for (const type of ['wheel', 'touchstart', 'pointerdown', 'keydown', 'click']) {
  addEventListener(type, () => {
    pendingPosition = undefined;
    recordPosition();
  }, {capture: true, passive: true});
}
addEventListener('scroll', recordPosition);
addEventListener('beforeunload', () => history.replaceState({entry: shownEntry, position: positions.get(shownEntry)}, ''));
enterPage();
