// Makes the report live: it follows the saved files, and has sliders for what-ifs.

const pageName = crypto.randomUUID();

// By path: the saved field, its text cut at each number, and the numbers that are being tried, by their place in that.
const whatIfs = new Map();

const savedErrors = el('div'), faults = el('div', {id: 'faults'}), sliders = el('div'), pathFault = el('p.note');
$('banner').append(savedErrors);
$('tray').append(el('section.card', el('h2', 'What if'), sliders, faults,
  el('p.note.hint', "Click a number in an asset's fields to try another. No file changes."),
  el('input', {placeholder: 'or type a path: Quests.1001.level', ariaLabel: 'Path of a number', onkeydown: tryPath}), pathFault));

// Quotations, the dots of a range, numbers, names and dice, and any other character.
const tokens = /`[^`]*`|"[^"]*"|'[^']*'|\.\.|((?:\d*\.)?\d+(?:e[+-]?\d+)?%?)(?![\p{L}\p{N}_]|\.[^.])|[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*|[^]/gu;

// pieces cuts a field's text so that the numbers have the odd places. A digit in a name or in dice is no number.
function pieces(field) {
  if (field.holds !== 'formula') return field.holds ? ['', field.text, ''] : [field.text];
  const parts = [''];
  for (const [token, number] of field.text.matchAll(tokens)) {
    if (number) parts.push(number, '');
    else parts[parts.length - 1] += token;
  }
  return parts;
}

const textOf = whatIf => whatIf.parts.map((part, i) => whatIf.tried.get(i) ?? part).join('');

hooks.value = (asset, field) => {
  if (!field.holds) return linked(asset, field.text);
  const whole = {...field, path: asset.path + '.' + field.path};
  return pieces(field).map((part, i) => i % 2 ? el('button.number', part, {title: 'Try another value', onclick: () => addSlider(whole, i)}) : part);
};

// related finds the nearest studies that an asset has a part in.
hooks.related = asset => {
  const reached = new Set([asset]);
  for (const each of reached) for (const user of each.users) reached.add(user);
  const shows = other => other.kind !== 'units' || !['abilities', 'effects'].includes(asset.kind) && other.uses.some(used => used === asset || used.kind === 'profiles' && reached.has(used));
  return [...reached].filter(other => other !== asset && other.studied && shows(other)).slice(0, 6);
};

function addSlider(field, index) {
  if (!whatIfs.has(field.path)) {
    const whatIf = {field, parts: pieces(field), tried: new Map(), advice: el('div.edit'), cautions: el('p.caution')};
    whatIf.node = el('div.what-if',
      el('header', el('b', field.path), el('button', '×', {title: 'Back to the saved value', onclick: () => drop(field.path)})),
      field.text ? el('p.note', 'saved ', el('code', field.text)) : el('p.note', 'blank in the saved files'),
      whatIf.advice, whatIf.cautions);
    whatIfs.set(field.path, whatIf);
    sliders.append(whatIf.node);
    savedAt(field.path).then(saved => showCautions(whatIf, saved), () => {}); // follow reports a server that has gone
  }
  const whatIf = whatIfs.get(field.path);
  if (whatIf.tried.has(index)) return;
  const saved = whatIf.parts[index], unit = saved.endsWith('%') ? '%' : '', number = parseFloat(saved) || 0;
  const reach = Math.abs(number) || (unit ? 50 : 5);
  const decimals = (String(number).split('.')[1] ?? '').length;
  const whole = field.holds === 'whole' || !decimals && /\.\.|randint|roll/i.test(field.text);
  const step = whole ? 1 : Number('1e' + Math.min(Math.floor(Math.log10(reach / 10)), -decimals));
  const range = el('input', {type: 'range', ariaLabel: field.path, step, min: Math.min(0, 2 * number), max: number < 0 ? 0 : 2 * reach, value: number});
  const box = el('input', {type: 'number', ariaLabel: field.path, step: 'any', value: saved && number});
  range.oninput = box.oninput = ({target}) => {
    if (target.value === '') return;
    (target === range ? box : range).value = target.value;
    // In a formula a negative number needs brackets, or -2^2 would read as -(2^2).
    const text = Number(target.value) + unit;
    whatIf.tried.set(index, saved && Number(target.value) === number ? saved : field.holds === 'formula' && target.value < 0 ? `(${text})` : text);
    whatIf.node.classList.toggle('moved', textOf(whatIf) !== field.text);
    hooks.fillStudies();
  };
  whatIf.tried.set(index, saved);
  whatIf.node.querySelector('.note').before(el('div.slider', range, box, unit));
  range.focus();
}

function showCautions(whatIf, {cautions}) {
  whatIf.cautions.textContent = cautions?.join(' ') ?? '';
}

// showAdvice shows how to write a what-if into the files. The parts of a step at odd indexes are code.
function showAdvice(whatIf, {steps, notes}) {
  const sentence = (parts, n) => el('p.note', n ? 'Then ' : 'To keep it, ', parts.map((part, i) => i % 2 ? el('code', part) : part));
  whatIf.advice.replaceChildren(...(steps ?? []).map(sentence), ...(notes ?? []).map(note => el('p.caution', note)));
  whatIf.advice.classList.remove('stale');
}

function forget(path) {
  whatIfs.get(path)?.node.remove();
  whatIfs.delete(path);
}

function drop(path) {
  forget(path);
  hooks.fillStudies();
}

const savedAt = async path => (await fetch('value?path=' + encodeURIComponent(path))).json();

async function tryPath({key, isComposing, target}) {
  if (key !== 'Enter' || isComposing) return;
  const {field, fault} = await savedAt(target.value.trim());
  pathFault.replaceChildren(...[fault ?? (field.holds ? [] : noNumber(field))].flat());
  if (field?.holds) {
    target.value = '';
    addSlider(field, 1);
  }
}

function noNumber({path}) {
  const asset = catalog.assets.find(each => each.fields.some(field => field.holds === 'formula' && `${each.path}.${field.path}` === path));
  return asset ? ['that is a formula; click a number inside it, in the fields of ', link(asset)] : 'that is no number';
}

// A value is read as YAML, in which a formula needs quotes.
const asYAML = whatIf => whatIf.field.holds === 'formula' ? JSON.stringify(textOf(whatIf)) : textOf(whatIf);

let asking = new AbortController();

hooks.fillStudies = async () => {
  asking.abort();
  const {signal} = asking = new AbortController();
  const slots = new Map([...document.querySelectorAll('[data-study]')].map(node => [node.dataset.study, node]));
  for (const node of slots.values()) node.dataset.state = 'stale';
  const moved = [...whatIfs.values()].filter(whatIf => textOf(whatIf) !== whatIf.field.text);
  for (const whatIf of whatIfs.values()) whatIf.advice.classList.add('stale');
  const body = JSON.stringify({
    page: pageName,
    slots: [...slots].map(([path, node]) => ({path, brief: node.classList.contains('brief')})),
    whatIfs: moved.map(whatIf => ({path: whatIf.field.path, value: asYAML(whatIf)})),
  });
  try {
    const response = await fetch('study', {method: 'POST', body, signal});
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    faults.replaceChildren();
    for (let rest = '', chunk; !(chunk = await reader.read()).done && !signal.aborted;) {
      const lines = (rest + chunk.value).split('\n');
      rest = lines.pop();
      for (const reply of lines.map(line => JSON.parse(line))) {
        if (reply.faults) faults.innerHTML = reply.faults;
        else if (reply.advice) for (const whatIf of moved) showAdvice(whatIf, reply.advice[whatIf.field.path]);
        else fillSlot(slots.get(reply.path), reply);
      }
    }
  } catch (error) {
    // A newer request has taken over, or the server has gone, which follow reports.
    if (!signal.aborted && !(error instanceof TypeError)) throw error;
  }
};

// fillSlot keeps open the tables that were open.
function fillSlot(node, reply) {
  const open = [...node.querySelectorAll('details')].map(details => details.open);
  node.innerHTML = reply.html ?? '';
  const now = node.querySelectorAll('details');
  if (now.length === open.length) now.forEach((details, i) => { details.open = open[i]; });
  node.dataset.state = reply.rough ? 'rough' : 'done';
}

function warn(heading, ...parts) {
  savedErrors.replaceChildren(el('section.card.broken', el('h2', heading), ...parts));
}

// follow waits for each save. A what-if ends when its own value is saved anew.
async function follow() {
  for (let known = ''; ;) {
    let next;
    try {
      next = await (await fetch('version?after=' + known)).json();
      for (const [path, whatIf] of whatIfs) {
        const saved = await savedAt(path);
        if (saved.field?.text !== whatIf.field.text) forget(path);
        else showCautions(whatIf, saved);
      }
    } catch {
      warn('gasctl serve has stopped. This page goes on when it starts again.');
      known = '';
      await new Promise(resume => setTimeout(resume, 1000));
      continue;
    }
    known = next.version;
    savedErrors.replaceChildren();
    if (next.errors) {
      warn(next.catalog ? 'The saved files have errors. Below is the last version that had none.' : 'The saved files have errors.', el('div', {innerHTML: next.errors}));
    }
    if (next.catalog && !(next.errors && catalog)) load(next.catalog);
  }
}

follow();
