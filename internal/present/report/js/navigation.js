// The side bar: the links to the pages, the search, and the list of assets. On a phone it is a menu.

const openKinds = new Set(['units']);

function showNavigation() {
  $('home').textContent = $('home').title = catalog.name;
  setChildren($('pages'), el('a', {href: '#'}, msg('Overview##page')),
    [...pages].map(([name, page]) => (page.available?.() ?? true) && el('a', {href: '#' + name}, page.title)));
  showList();
}

// listedLink is one line: the name, then the title, which is cut short if it is long.
const listedLink = (asset, ...more) => linkTo(asset, el('span', asset.name, asset.title && [' ', el(isNumbered(asset) ? 'span' : 'small', asset.title)]), more);

const foundLink = asset => listedLink(asset, el('small', kindName(asset.kind)));

function showList() {
  const query = $('search').value.trim();
  if (query) {
    const found = search(query);
    setChildren($('list'), el('p.note', {role: 'status'}, msg('{0} found', found.length)), paged(found, foundLink));
  } else {
    setChildren($('list'), [...byKind].map(([kind, assets]) => el('details',
      {open: openKinds.has(kind), ontoggle() { openKinds[this.open ? 'add' : 'delete'](kind); }},
      el('summary', kindPlural(kind), ' ', el('small', String(assets.length))),
      paged(assets, listedLink, kindPlural(kind)))));
  }
  $('navigation').classList.toggle('searching', Boolean(query));
  markCurrent();
  markVerdicts();
}

function markCurrent() {
  const page = '#' + address().split('/')[0], path = current()?.path;
  for (const a of $('pages').children) a.ariaCurrent = a.getAttribute('href') === page ? 'page' : null;
  for (const a of $('list').querySelectorAll('a')) {
    a.ariaCurrent = a.dataset.path === path ? 'page' : null;
    if (a.ariaCurrent) reveal(a);
  }
}

// reveal scrolls the list to a link. scrollIntoView would scroll the page too.
function reveal(a) {
  a.closest('details')?.setAttribute('open', '');
  const box = a.getBoundingClientRect(), list = $('list').getBoundingClientRect();
  if (box.top < list.top || box.bottom > list.bottom) $('list').scrollBy(0, box.top - list.top - list.height / 2);
}

function closeMenu() {
  $('menu').ariaExpanded = 'false';
  $('navigation').classList.remove('searching');
}

$('menu').onclick = () => { $('menu').ariaExpanded = String($('menu').ariaExpanded !== 'true'); };
$('skip').onclick = () => $('view').focus();
$('search').addEventListener('input', () => catalog && showList());
$('search').addEventListener('keydown', event => {
  if (event.key === 'Enter' && !event.isComposing && $('search').value.trim()) $('list').querySelector('a')?.click();
});
addEventListener('keydown', event => {
  if (event.key === '/' && !event.target.matches('input:not([type=checkbox], [type=range]), textarea, select')) {
    event.preventDefault();
    $('search').select();
    $('search').focus();
  }
});
