// Makes the report live: it reloads when the files are saved, and adds sliders for what-ifs.

const pageID = crypto.randomUUID();

// The open what-ifs, by path. Each has the saved `field`, its text as `parts` (see splitAtNumbers),
// and `tried`, which maps an index in parts to the number that replaces it.
const whatIfs = new Map();

const savedErrors = el('div'), whatIfErrors = el('div', {id: 'what-if-errors'}), sliders = el('div'), pathError = el('p.note');
$('banner').append(savedErrors);
$('tray').append(el('section.card', el('h2', 'What if'), sliders, whatIfErrors,
  el('p.note.hint', "Click a number in an asset's fields to try another. No file changes."),
  el('input', {placeholder: 'or type a path: Quests.1001.level', ariaLabel: 'Path of a number', onkeydown: tryPath}), pathError));

// The tokens of a formula: quoted text, the ".." of a range, a number (captured), a name or dice, or any other character.
const tokens = /`[^`]*`|"[^"]*"|'[^']*'|\.\.|((?:\d*\.)?\d+(?:e[+-]?\d+)?%?)(?![\p{L}\p{N}_]|\.[^.])|[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*|[^]/gu;

// splitAtNumbers splits a field's text so that its numbers are at the odd indexes. Digits in a name or in dice (2d6) do not count.
function splitAtNumbers(field) {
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
  return splitAtNumbers(field).map((part, i) => i % 2 ? el('button.number', part, {title: 'Try another value', onclick: () => addSlider(whole, i)}) : part);
};

// related returns up to six assets with studies that use this asset, directly or not, nearest first.
hooks.related = asset => {
  const dependents = new Set([asset]);
  for (const each of dependents) for (const user of each.users) dependents.add(user);
  const shows = other => other.kind !== 'units' || !['abilities', 'effects'].includes(asset.kind) && other.uses.some(used => used === asset || used.kind === 'profiles' && dependents.has(used));
  return [...dependents].filter(other => other !== asset && other.studied && shows(other)).slice(0, 6);
};

function addSlider(field, index) {
  if (!whatIfs.has(field.path)) {
    const whatIf = {field, parts: splitAtNumbers(field), tried: new Map(), advice: el('div.edit'), warnings: el('p.what-if-warning')};
    whatIf.node = el('div.what-if',
      el('header', el('b', field.path), el('button', '×', {title: 'Back to the saved value', onclick: () => closeWhatIf(field.path)})),
      field.text ? el('p.note', 'saved ', el('code', field.text)) : el('p.note', 'blank in the saved files'),
      whatIf.advice, whatIf.warnings);
    whatIfs.set(field.path, whatIf);
    sliders.append(whatIf.node);
    fetchSaved(field.path).then(saved => showWarnings(whatIf, saved), () => {}); // pollVersions reports a lost connection
  }
  const whatIf = whatIfs.get(field.path);
  if (whatIf.tried.has(index)) return;
  const saved = whatIf.parts[index], unit = saved.endsWith('%') ? '%' : '', number = parseFloat(saved) || 0;
  const size = Math.abs(number) || (unit ? 50 : 5);
  const decimals = (String(number).split('.')[1] ?? '').length;
  const whole = field.holds === 'whole' || !decimals && /\.\.|randint|roll/i.test(field.text);
  const step = whole ? 1 : Number('1e' + Math.min(Math.floor(Math.log10(size / 10)), -decimals));
  const range = el('input', {type: 'range', ariaLabel: field.path, step, min: Math.min(0, 2 * number), max: number < 0 ? 0 : 2 * size, value: number});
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

function showWarnings(whatIf, {warnings}) {
  whatIf.warnings.textContent = warnings?.join(' ') ?? '';
}

// showAdvice shows how to write a what-if into the files. The parts of a step at odd indexes are code.
function showAdvice(whatIf, {steps, notes}) {
  const code = text => el(/^ |\n/.test(text) ? 'code.lines' : 'code', text);
  const sentence = (parts, n) => el('p.note', n ? 'Then ' : 'To keep it, ', parts.map((part, i) => i % 2 ? code(part) : part));
  whatIf.advice.replaceChildren(...(steps ?? []).map(sentence), ...(notes ?? []).map(note => el('p.what-if-warning', note)));
  whatIf.advice.classList.remove('stale');
}

function removeWhatIf(path) {
  whatIfs.get(path)?.node.remove();
  whatIfs.delete(path);
}

function closeWhatIf(path) {
  removeWhatIf(path);
  hooks.fillStudies();
}

const fetchSaved = async path => (await fetch('value?path=' + encodeURIComponent(path))).json();

async function tryPath({key, isComposing, target}) {
  if (key !== 'Enter' || isComposing) return;
  const {field, error} = await fetchSaved(target.value.trim());
  pathError.replaceChildren(...[error ?? (field.holds ? [] : notANumberMessage(field))].flat());
  if (field?.holds) {
    target.value = '';
    addSlider(field, 1);
  }
}

function notANumberMessage({path}) {
  const asset = catalog.assets.find(each => each.fields.some(field => field.holds === 'formula' && `${each.path}.${field.path}` === path));
  return asset ? ['that is a formula; click a number inside it, in the fields of ', link(asset)] : 'that is no number';
}

// The server parses a value as YAML, so a formula is sent in quotes.
const asYAML = whatIf => whatIf.field.holds === 'formula' ? JSON.stringify(textOf(whatIf)) : textOf(whatIf);

let studyRequest = new AbortController();

hooks.fillStudies = async () => {
  studyRequest.abort();
  const {signal} = studyRequest = new AbortController();
  const slots = new Map([...document.querySelectorAll('[data-study]')].map(node => [node.dataset.study, node]));
  for (const node of slots.values()) node.dataset.state = 'stale';
  const moved = [...whatIfs.values()].filter(whatIf => textOf(whatIf) !== whatIf.field.text);
  for (const whatIf of whatIfs.values()) whatIf.advice.classList.add('stale');
  const body = JSON.stringify({
    page: pageID,
    slots: [...slots].map(([path, node]) => ({path, brief: node.classList.contains('brief')})),
    whatIfs: moved.map(whatIf => ({path: whatIf.field.path, value: asYAML(whatIf)})),
  });
  try {
    const response = await fetch('study', {method: 'POST', body, signal});
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    whatIfErrors.replaceChildren();
    for (let rest = '', chunk; !(chunk = await reader.read()).done && !signal.aborted;) {
      const lines = (rest + chunk.value).split('\n');
      rest = lines.pop();
      for (const message of lines.map(line => JSON.parse(line))) {
        if (message.errors) whatIfErrors.innerHTML = message.errors;
        else if (message.advice) for (const whatIf of moved) showAdvice(whatIf, message.advice[whatIf.field.path]);
        else fillSlot(slots.get(message.path), message);
      }
    }
  } catch (error) {
    // Ignore a request that a newer one has aborted, and a lost connection, which pollVersions reports.
    if (!signal.aborted && !(error instanceof TypeError)) throw error;
  }
};

// fillSlot replaces a study's HTML. Tables that the user has expanded stay expanded.
function fillSlot(node, message) {
  const open = [...node.querySelectorAll('details')].map(details => details.open);
  node.innerHTML = message.html ?? '';
  const now = node.querySelectorAll('details');
  if (now.length === open.length) now.forEach((details, i) => { details.open = open[i]; });
  node.dataset.state = message.preview ? 'preview' : 'done';
}

function showBanner(heading, ...parts) {
  savedErrors.replaceChildren(el('section.card.broken', el('h2', heading), ...parts));
}

// pollVersions long-polls the server and reloads the catalog after each save. It closes a what-if whose saved value has changed.
async function pollVersions() {
  for (let version = ''; ;) {
    let next;
    try {
      next = await (await fetch('version?after=' + version)).json();
      for (const [path, whatIf] of whatIfs) {
        const saved = await fetchSaved(path);
        if (saved.field?.text !== whatIf.field.text) removeWhatIf(path);
        else showWarnings(whatIf, saved);
      }
    } catch {
      showBanner('gasctl serve has stopped. This page goes on when it starts again.');
      version = '';
      await new Promise(resume => setTimeout(resume, 1000));
      continue;
    }
    version = next.version;
    savedErrors.replaceChildren();
    if (next.errors) {
      showBanner(next.catalog ? 'The saved files have errors. Below is the last version that had none.' : 'The saved files have errors.', el('div', {innerHTML: next.errors}));
    }
    if (next.catalog && !(next.errors && catalog)) load(next.catalog);
  }
}

pollVersions();
