// The card that holds the sliders and the tally. It stays in view beside or above the charts.

const isNarrow = matchMedia('(max-width: 1050px)');
let cardIsExpanded; // undefined until the user chooses

function buildCard() {
  const path = el('input', {id: 'path', placeholder: msg('Or type a path: Quests.1001.level'), ariaLabel: msg('Path of a number'), onkeydown: tryTypedPath});
  // What changes in height comes after the sliders, so that none of them moves under the pointer.
  $('tray').append(el('section.card', {id: 'what-ifs', ariaLabel: msg('What if')},
    el('header',
      el('h2', el('button', {id: 'card-toggle', onclick: () => expandCard($('sliders').hidden)})),
      el('span', {id: 'tally', role: 'status'}),
      el('button.more', msg('Reset all'), {id: 'reset', onclick: resetAll})),
    el('div', {id: 'sliders'},
      el('div', {id: 'slider-list'}),
      el('button.more', {id: 'more-sliders', onclick: offerMore}),
      el('p.note.hint', msg('Click a number in the fields of a unit, an effect or anything else to try another value. No file changes.')),
      path, el('p.note', {id: 'path-error', role: 'alert'})),
    el('footer',
      el('div', {id: 'what-if-errors', role: 'alert'}),
      el('div', {id: 'tally-names', role: 'status'}),
      el('p.notice', {id: 'file-errors'}, msg('The saved files have errors.'), ' ', el('button.more', msg('Show the errors'), {onclick: () => scrollTo(0, 0)})),
      el('div', {id: 'notices', role: 'status'}))));
  new ResizeObserver(() => document.documentElement.style.setProperty('--tray', $('tray').offsetHeight + 'px')).observe($('tray'));
  isNarrow.onchange = showCardState;
  showSliders();
}

function expandCard(expanded) {
  cardIsExpanded = expanded;
  showCardState();
}

function resetAll() {
  removeWhatIfs(whatIfs);
  $('card-toggle').focus();
}

// showSliders draws the what-ifs that have no node. The others are not touched, so a slider keeps the focus and the pointer.
function showSliders() {
  const list = $('slider-list'), nodes = whatIfs.map(whatIf => whatIf.node ??= whatIfNode(whatIf));
  for (const old of [...list.children]) if (!nodes.includes(old)) old.remove();
  nodes.forEach((node, i) => { if (list.children[i] !== node) list.insertBefore(node, list.children[i]); });
  showAdvice();
  showCardState();
}

function showCardState() {
  const moved = triedValues().length, left = offer.rest?.length;
  // Above the charts, an empty card takes only one line.
  const expanded = cardIsExpanded ?? (whatIfs.length > 0 || !isNarrow.matches);
  Object.assign($('card-toggle'), {ariaExpanded: expanded, textContent: moved ? msg('What if ({0})', moved) : msg('What if')});
  Object.assign($('more-sliders'), {hidden: !left, textContent: msg('Show more sliders ({0} left)', left)});
  $('sliders').hidden = !expanded;
  $('reset').hidden = !whatIfs.some(whatIf => whatIf.isKept);
  $('file-errors').hidden = !filesHaveErrors || !isConnected();
}

// addNotices shows some sentences until the user dismisses them. It skips empty ones.
function addNotices(texts) {
  const shown = [...$('notices').children].map(node => node.firstChild.textContent);
  for (const text of new Set(texts.filter(text => text && !shown.includes(text)))) {
    const dismiss = () => {
      notice.remove();
      $('card-toggle').focus();
    };
    const notice = el('p.notice', el('span', text), el('button.remove', '×', {ariaLabel: msg('Dismiss: {0}', text), onclick: dismiss}));
    $('notices').prepend(notice);
  }
}

async function tryTypedPath({key, isComposing, target}) {
  if (key !== 'Enter' || isComposing || !target.value.trim()) return;
  const reason = await tryValue(target.value.trim());
  $('path-error').textContent = reason ?? '';
  if (reason) $('path-error').scrollIntoView({block: 'nearest'});
  else target.value = '';
}
