// Draws the form of a study, and reads it as the words of a command. forms.go says what a form is.
//
// A field is the controls of one input. It has a node, and values(), which lists the input's values on the command line.

function boxField(input) {
  const isSwitch = input.entry === 'switch';
  const box = el('input', isSwitch ? {type: 'checkbox'} : {required: Boolean(input.required), placeholder: input.default ?? '', spellcheck: false},
    {ariaLabel: input.label, ariaDescription: input.hint ?? null});
  return {node: el('span.entry', box, input.hint && el('small', input.hint)), values: () => (isSwitch ? box.checked : box.value.trim()) ? [box.value.trim()] : []};
}

function listField(input) {
  const choices = new ChoiceList();
  const make = () => entryMakers[input.entry](choices.select(!input.count && input.default || msg('Choose…'), Boolean(input.required)));
  let list;
  if (input.count) {
    list = entryList(make, msg('+ Add'), input.required ? 1 : 0);
  } else {
    const entry = make();
    list = {...entry, texts: () => [entry.text()].filter(Boolean), only: () => entry};
  }
  list.rename(input.label);
  return {
    choices,
    node: el('span.list', list.node, input.count && input.default && el('small.default', input.default)),
    values: () => input.count === 'joined' ? [list.texts().join(',')].filter(Boolean) : list.texts(),
    choose(value) { list.only().node.querySelector('select').value = value; },
  };
}

// A StudyForm is the fields of one study. Some forms have modes, and only the fields of the chosen mode count.
class StudyForm {
  constructor({study, inputs}) {
    this.study = study;
    this.fields = inputs.map(input => {
      const field = entryMakers[input.entry] ? listField(input) : boxField(input);
      return {...field, input, row: el('fieldset', el('legend', input.label), field.node)};
    });
    const modes = [...new Set(inputs.map(input => input.mode).filter(Boolean))];
    this.radios = modes.map(mode => el('input', {type: 'radio', name: study, value: mode, onchange: () => this.setMode(mode)}));
    const modeRow = el('div.modes', {role: 'radiogroup'}, this.radios.map(radio => el('label', radio, radio.value)));
    const firstWithMode = this.fields.find(field => field.input.mode);
    // A required box, such as the size of a team, comes before the lists.
    const isRequiredBox = field => !field.choices && field.input.required;
    const main = this.fields.filter(field => !field.input.advanced).sort((a, b) => Boolean(isRequiredBox(b)) - Boolean(isRequiredBox(a)));
    this.more = el('details', el('summary', msg('More options')), this.fields.filter(field => field.input.advanced).map(field => field.row));
    this.node = el('div.form-fields', main.map(field => [field === firstWithMode && modeRow, field.row]), this.more);
    this.node.addEventListener('invalid', ({target}) => { this.more.open ||= this.more.contains(target); }, true);
    this.setMode(modes[0]);
  }

  setMode(mode) {
    for (const radio of this.radios) radio.checked = radio.value === mode;
    for (const {input, row} of this.fields) row.hidden = row.disabled = Boolean(input.mode) && input.mode !== mode;
  }

  get #active() {
    return this.fields.filter(field => !field.row.disabled);
  }

  get args() {
    return this.#active.filter(field => !field.input.flag).flatMap(field => field.values());
  }

  get words() {
    const withFlag = ({flag, entry}, value) => entry === 'switch' ? ['--' + flag] : ['--' + flag, value];
    return [...this.args, ...this.#active.filter(field => field.input.flag).flatMap(field => field.values().flatMap(value => withFlag(field.input, value)))];
  }

  loadChoices() {
    const load = ({input, choices}, i) =>
      choices?.load({study: this.study, input: i, args: input.readsArguments ? this.args : []}, input.entry === 'condition' ? [formulaChoice] : []);
    return Promise.all([...this.fields.map(load), this.fields.some(field => field.input.entry === 'loadout') && extraChoices.load({})]);
  }

  // choose fills in an asset at the index of an input.
  async choose(index, asset) {
    await this.loadChoices();
    const field = this.fields[index];
    // An activity with `each` has a choice for each of those names, such as Train.Knight.
    const choice = field.choices.choices.find(choice => choice.kind === asset.kind && choice.name.split('.')[0] === asset.name);
    if (!choice) return;
    if (field.input.mode) this.setMode(field.input.mode);
    field.choose(choice.value);
  }
}
