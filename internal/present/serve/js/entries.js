// The controls for one entry of a form, such as a unit with its level and items, and for a list of entries.
//
// An entry has a node, text(), which is its part of the command or '' while nothing is chosen, and
// rename(name), which gives its controls accessible names. Its first control is its list of names.

// fillChoices puts choices into a select, grouped by kind. What is selected stays, even if it is no longer among them.
function fillChoices(select, choices) {
  const selected = select.selectedOptions[0], value = select.value;
  const option = choice => new Option([...new Set([choice.name, choice.title])].filter(Boolean).join(' · '), choice.value);
  const groups = [...Map.groupBy(choices, choice => choice.kind)];
  const options = groups.map(([kind, some]) => kind && groups.length > 1 ? el('optgroup', {label: kindPlural(kind)}, some.map(option)) : some.map(option));
  const isGone = value && !choices.some(choice => choice.value === value);
  setChildren(select, new Option(select.prompt, ''), isGone && selected, options);
  select.value = value;
}

// A ChoiceList is the choices of an input, which all of its selects show.
class ChoiceList {
  choices = [];
  #selects = new Set();
  #state;

  // load fetches the choices, unless they are those of the same request and snapshot. `last` is added to them.
  async load(request, last = []) {
    const state = JSON.stringify([snapshot, request]);
    if (state === this.#state) return this.loaded;
    this.#state = state;
    return this.loaded = call('choices', request).then(({message}) => {
      if (this.#state !== state) return;
      if (!message) return this.#state = undefined;
      this.choices = [...message, ...last];
      for (const select of this.#selects) fillChoices(select, this.choices);
    });
  }

  // select makes a select whose empty line has a prompt.
  select(prompt, required) {
    const select = el('select', {prompt, required});
    this.#selects.add(select);
    fillChoices(select, this.choices);
    return select;
  }
}

// What may follow a "+" in a loadout.
const extraChoices = new ChoiceList();

function nameEntry(select) {
  return {node: el('span.entry', select), text: () => select.value, rename(name) { select.ariaLabel = name; }};
}

// numberedEntry is a name with a number, which `join` writes together.
function numberedEntry(select, box, boxName, join) {
  return {
    node: el('span.entry', select, box),
    text: () => select.value && join(select.value, box.value),
    rename(name) {
      select.ariaLabel = name;
      box.ariaLabel = boxName(name);
    },
  };
}

function levelEntry(select) {
  const box = el('input', {type: 'number', min: 1, placeholder: msg('Level##placeholder')});
  return numberedEntry(select, box, name => msg('{0}: level', name), (name, level) => level ? `${name}@${Number(level)}` : name);
}

function amountEntry(select) {
  const box = el('input', {type: 'number', step: 'any', value: 1, required: true});
  return numberedEntry(select, box, name => msg('{0}: amount', name), (name, amount) => `${name}=${amount}`);
}

function loadoutEntry(select) {
  const unit = levelEntry(select), extras = entryList(() => levelEntry(extraChoices.select(msg('Choose…'))), msg('+ Item'));
  return {
    node: el('span.entry.loadout', unit.node, extras.node),
    text: () => unit.text() && [unit.text(), ...extras.texts()].join('+'),
    rename(name) {
      unit.rename(name);
      extras.rename(msg('{0}: item', name));
    },
  };
}

// The last choice of a condition. No name can be "=".
const formulaChoice = {value: '=', title: msg('Write a formula…')};

function conditionEntry(select) {
  const comparison = el('select', new Option(msg('at least##condition'), '>='), new Option(msg('exactly##condition'), '=='), new Option(msg('at most##condition'), '<='));
  const amount = el('input', {type: 'number', step: 'any', value: 1, required: true});
  const formula = el('input.formula', {required: true, placeholder: 'Gold >= 100 and Gems >= 5', spellcheck: false});
  const isFormula = () => select.value === formulaChoice.value;
  select.onchange = () => {
    for (const control of [comparison, amount, formula]) control.hidden = control.disabled = isFormula() !== (control === formula);
  };
  select.onchange();
  // An argument that starts with "-" would be taken for a flag.
  const written = () => formula.value.trim().replace(/^-.*/, '($&)');
  return {
    node: el('span.entry', select, comparison, amount, formula),
    text: () => isFormula() ? written() : select.value && `${select.value} ${comparison.value} ${amount.value}`,
    rename(name) {
      select.ariaLabel = name;
      comparison.ariaLabel = msg('{0}: comparison', name);
      amount.ariaLabel = msg('{0}: amount', name);
      formula.ariaLabel = msg('{0}: formula', name);
    },
  };
}

const entryMakers = {name: nameEntry, level: levelEntry, loadout: loadoutEntry, amount: amountEntry, condition: conditionEntry};

// entryList holds the entries that `make` makes, with buttons to add and remove them. It never has fewer than `fewest`.
function entryList(make, addText, fewest = 0) {
  const entries = [], addButton = el('button.add', addText, {type: 'button'}), node = el('span.entries', addButton);
  let listName = '';
  const rename = name => {
    listName = name;
    addButton.ariaLabel = msg('Add to {0}', name);
    entries.forEach((entry, i) => {
      entry.rename(`${name} ${i + 1}`);
      Object.assign(entry.removeButton, {ariaLabel: msg('Remove {0}', `${name} ${i + 1}`), hidden: entries.length <= fewest});
    });
  };
  const changed = () => {
    rename(listName);
    node.dispatchEvent(new Event('change', {bubbles: true}));
  };
  const remove = entry => {
    entries.splice(entries.indexOf(entry), 1);
    entry.removeButton.parentNode.remove();
  };
  const add = () => {
    const entry = make();
    entry.removeButton = el('button.remove', '×', {type: 'button', title: msg('Remove##entry'), onclick() {
      remove(entry);
      addButton.focus();
      changed();
    }});
    entries.push(entry);
    addButton.before(el('span.row', entry.node, entry.removeButton));
    changed();
    return entry;
  };
  addButton.onclick = () => add().node.querySelector('select').focus();
  while (entries.length < fewest) add();
  return {
    node, rename,
    texts: () => entries.map(entry => entry.text()).filter(Boolean),
    // only leaves one new entry, and returns it.
    only() {
      [...entries].forEach(remove);
      return add();
    },
  };
}
