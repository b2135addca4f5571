// Runs the study that a form sets up, and shows its progress, its result and its command.

// copyable shows a text with a button that copies it. The name is that of the button.
function copyable(text, name) {
  const block = el('pre', text), button = el('button.copy', msg('Copy'), {type: 'button', ariaLabel: name});
  button.onclick = async () => {
    getSelection().selectAllChildren(block); // so that Ctrl+C works if the browser refuses
    button.textContent = await navigator.clipboard.writeText(text).then(() => msg('Copied'), () => msg('Press Ctrl+C'));
    setTimeout(() => { button.textContent = msg('Copy'); }, 2000);
  };
  return el('div.copyable', block, button);
}

// A Question is the form of one study, with its latest result. Both stay while the user looks at other pages.
class Question {
  #askCall = new LatestCall('ask');
  #commandCall = new LatestCall('command');
  #commandState;
  #resultState;
  #runs = 0;

  constructor(description) {
    this.fields = new StudyForm(description);
    this.runButton = el('button.primary', msg('Run##study'));
    this.stopButton = el('button.stop', msg('Stop##study'), {type: 'button', hidden: true, onclick: () => this.#askCall.abort()});
    this.progress = el('progress', {max: 100, hidden: true, ariaLabel: msg('Progress##study')});
    this.status = el('span.note.status', {role: 'status'});
    this.command = el('div.command');
    this.target = el('div.target', {hidden: true});
    this.targetButton = el('button.secondary.save-target', msg('Save as a target'), {type: 'button', hidden: true, onclick: () => this.#showTarget(this.target.hidden)});
    this.outdated = el('p.notice', {hidden: true}, msg('The settings, the what-ifs or the files have changed since this result. Run it again.'));
    this.result = el('div.result', {role: 'group', ariaLabel: msg('Result##study')});
    this.form = el('form.card', {oninput: () => this.refresh(), onchange: () => this.refresh(), onsubmit: event => this.#run(event)},
      el('h2', description.question), this.fields.node,
      el('div.run', this.runButton, this.stopButton, this.progress, this.status, this.targetButton), this.command, this.target);
    this.node = el('div.question', this.form, this.outdated, this.result);
  }

  get #request() {
    return {study: this.fields.study, words: this.fields.words};
  }

  get #state() {
    return currentState() + JSON.stringify(this.#request);
  }

  async refresh() {
    const state = this.#state;
    this.fields.loadChoices();
    this.outdated.hidden = !this.#resultState || this.#resultState === state;
    this.targetButton.hidden = !this.target.hasChildNodes() || this.#resultState !== state;
    if (this.targetButton.hidden) this.#showTarget(false);
    if (state === this.#commandState) return;
    this.#commandState = state;
    this.#commandCall.abort();
    if (!this.form.matches(':valid') || whyNoFigures()) return setChildren(this.command);
    const {message, error, dropped} = await this.#commandCall.send(this.#request);
    if (!dropped) setChildren(this.command, error ? el('div', {innerHTML: error}) : commandNodes(message));
  }

  async #run(event) {
    event.preventDefault();
    if (whyNoFigures()) return this.status.replaceChildren(whyNoFigures());
    const run = ++this.#runs, state = this.#state, usesWhatIfs = triedValues().length > 0;
    this.#showRunning(true);
    this.status.textContent = msg('Working…');
    const {message, error, dropped} = await this.#askCall.send(this.#request, ({percent}) => {
      if (percent) this.progress.value = percent;
    });
    if (run !== this.#runs) return;
    this.#showRunning(false);
    this.status.textContent = dropped ? whyNoFigures() ?? msg('Stopped.') : error ? '' : msg('Done.');
    if (dropped) return;
    this.#resultState = state;
    setChildren(this.result,
      usesWhatIfs && !error && el('p.note', msg('This result includes your what-ifs.')),
      el('div', {innerHTML: error ?? message.html}));
    setChildren(this.target, message?.target && targetNodes(message.target, usesWhatIfs));
    this.refresh();
    if (this.result.getBoundingClientRect().top > innerHeight * 0.75) this.runButton.parentNode.scrollIntoView();
  }

  #showTarget(isShown) {
    this.target.hidden = !isShown;
    this.targetButton.ariaExpanded = isShown;
  }

  #showRunning(isRunning) {
    if (document.activeElement === this.stopButton) this.runButton.focus();
    this.stopButton.hidden = this.progress.hidden = !isRunning;
    this.progress.removeAttribute('value'); // it is not known at first how long the work is
  }
}

function commandNodes({posix, powerShell}) {
  if (posix === powerShell) return [el('p.note', msg("This command gives the same result in the project's folder:")), copyable(posix, msg('Copy the command'))];
  return [
    el('p.note', msg("This command gives the same result in the project's folder, in PowerShell:")), copyable(powerShell, msg('Copy the command for PowerShell')),
    el('p.note', msg('In sh, bash or zsh:')), copyable(posix, msg('Copy the command for sh')),
  ];
}

function targetNodes(text, usesWhatIfs) {
  return [
    el('p', msgParts('Paste this into a new YAML file among your data. If a file already has {0}, paste it below that line without the first line.', el('code', 'targets:'))),
    copyable(text, msg('Copy the target')),
    el('p.note', msg('The bounds leave some room around this result. Change them to what the design needs.'),
      usesWhatIfs && [' ', msg('Save your what-ifs too, or the target may fail.')]),
  ];
}
