// Draws one what-if: its name, its sliders, and the advice on keeping it.

// ownerOf returns the asset that a saved value is in, if it has a page, and the rest of the value's label.
function ownerOf({label}) {
  const asset = byPath?.get(label.slice(0, 2).join('.')), table = byPath?.get('tables.' + label[0]);
  return table && !asset ? [table, label.slice(1)] : asset ? [asset, label.slice(2)] : [undefined, label];
}

// labelOf names a saved value for a designer: "Ghoul › entries › Gold › weight".
function labelOf(saved) {
  const [asset, rest] = ownerOf(saved);
  return [asset && shownName(asset), ...rest].filter(Boolean).join(' › ');
}

// numberName tells the numbers of one formula apart.
const numberName = (name, parts, i) => parts.length > 3 ? msg('{0}, number {1} ({2})', name, (i + 1) / 2, parts[i]) : name;

function whatIfNode(whatIf) {
  const {saved, parts} = whatIf, [asset, rest] = ownerOf(saved), isCurve = saved.holds === 'curve';
  // An ability and its effect may have one name, so the accessible names have the kind too.
  const name = [asset && kindName(asset.kind), labelOf(saved), isCurve && msg('all keys')].filter(Boolean).join(' ');
  const number = (part, i) => whatIf.tried.has(i) ? el('b', part) : el('button.number', part, {
    ariaLabel: msg('Add a slider for {0}', numberName(name, parts, i)), onclick: () => openSliders(whatIf, [i]),
  });
  const node = el('div.what-if', {role: 'group', ariaLabel: name},
    el('header', {title: saved.path},
      el('span', asset && link(asset), (isCurve ? [msg('all keys')] : rest).map((part, i) => asset || i ? ' › ' + part : part)),
      !isCurve && saved.holds !== 'formula' && el('small.saved', saved.text ? msg('saved {0}', saved.text) : msg('blank in the saved files')),
      el('button.remove', '×', {title: msg('Back to the saved value'), ariaLabel: msg('Back to the saved value of {0}', name), onclick: () => closeWhatIf(whatIf)})),
    saved.holds === 'formula' && el('code.formula', parts.map((part, i) => i % 2 ? number(part, i) : part)),
    [...whatIf.tried.keys()].sort((a, b) => a - b).map(i => sliderNode(whatIf, i, numberName(name, parts, i))),
    el('div.advice'),
    (saved.cautions ?? []).map(caution => el('p.caution', caution)));
  node.dataset.path = saved.path;
  markWhatIf(whatIf, node);
  return node;
}

function markWhatIf(whatIf, node) {
  node.classList.toggle('moved', whatIf.isMoved);
  node.classList.toggle('kept', whatIf.isKept);
}

function sliderNode(whatIf, index, name) {
  const saved = whatIf.parts[index], {min, max, step, isWhole, unit} = sliderRange(whatIf.saved, saved);
  const value = parseFloat(whatIf.tried.get(index).replace('(', ''));
  const range = el('input', {type: 'range', ariaLabel: name, min, max, step, value: min});
  const box = el('input', {type: 'number', ariaLabel: name, step: isWhole ? 1 : 'any', value: Number.isNaN(value) ? '' : value});
  // A typed value may lie beyond the slider's ends. They follow it, and keep to the slider's steps.
  const widen = x => Object.assign(range, {min: Math.min(min, Number((Math.floor(x / step) * step).toPrecision(12))), max: Math.max(max, x), value: x});
  if (!Number.isNaN(value)) widen(value);
  range.oninput = box.oninput = ({target}) => {
    if (target.value === '') return;
    if (target === box) widen(Number(box.value));
    else box.value = range.value;
    whatIf.set(index, Number(target.value));
    markWhatIf(whatIf, whatIf.node);
    refresh();
  };
  const node = el('div.slider', whatIf.saved.holds === 'formula' && el('code', saved), range, box, el('span', unit));
  node.dataset.index = index;
  return node;
}

// openSliders gives some numbers of a what-if their sliders, and moves the focus to the first.
function openSliders(whatIf, indexes) {
  for (const i of indexes) if (!whatIf.tried.has(i)) whatIf.tried.set(i, whatIf.parts[i]);
  whatIf.node = undefined;
  expandCard(true);
  showSliders();
  const slider = whatIf.node.querySelector(`[data-index="${indexes[0]}"] input`);
  slider.focus({preventScroll: true});
  $('sliders').scrollTop = whatIf.node.offsetTop;
}

function closeWhatIf(whatIf) {
  const place = whatIfs.indexOf(whatIf);
  removeWhatIfs([whatIf]);
  ((whatIfs[place] ?? whatIfs.at(-1))?.node.querySelector('input') ?? $('card-toggle')).focus({preventScroll: true});
}

const adviceCall = new LatestCall('advice');
let advised = {}; // the state that the advice is for, and its HTML by path

// refreshAdvice shows how to write each what-if into the files, or else why they are invalid.
async function refreshAdvice() {
  const state = currentState();
  if (advised.state === state) return;
  advised = {state};
  adviceCall.abort();
  showAdvice();
  const {message, error = '', dropped} = triedValues().length && !whyNoFigures() ? await adviceCall.send({}) : {};
  if (dropped) return;
  $('what-if-errors').innerHTML = error;
  advised.byPath = message;
  showAdvice();
}

function showAdvice() {
  for (const whatIf of whatIfs) {
    const node = whatIf.node?.querySelector('.advice'), html = advised.byPath?.[whatIf.saved.path];
    node?.classList.toggle('stale', !html);
    if (!node || !html || node.html === html) continue;
    const wasOpen = node.querySelector('details')?.open;
    node.innerHTML = node.html = html;
    if (wasOpen) node.querySelector('details')?.setAttribute('open', '');
  }
}
