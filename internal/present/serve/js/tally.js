// Keeps the verdicts of all targets up to date, and shows them in the card.

const tallyCall = new LatestCall('tally');
let talliedState;
let tally = new Map(); // the server's latest message about each target, by name
let tallyStatus; // 'checking', 'done' or 'none'

const brokenTargets = () => [...tally.values()].filter(target => target.breaks && !target.isStale).map(target => target.name);

async function refreshTally() {
  const state = currentState();
  if (state === talliedState) return;
  tallyCall.abort();
  talliedState = document.hidden ? undefined : state; // a tab that nobody looks at waits
  // The old verdicts stay, faded, until the new ones come, so that the page does not jump while a slider moves.
  for (const target of tally.values()) target.isStale = true;
  setTallyStatus(whyNoFigures() ? 'none' : 'checking');
  if (tallyStatus === 'none' || document.hidden) return;
  await firstCharts();
  if (state !== talliedState) return;
  let timer; // hundreds of targets may answer at once, and are drawn together
  const {error, dropped} = await tallyCall.send({}, target => {
    // A small sample leaves many targets unclear, and that is no verdict yet.
    if (target.preview && ['unclear', ''].includes(target.verdict)) return;
    // If the full sample runs out of time, with or without the what-ifs, the small one says more.
    const preview = tally.get(target.name);
    if (preview && !preview.isStale && (!target.verdict || !target.saved && target.verdict === preview.verdict)) return;
    tally.set(target.name, target);
    if (target.breaks) showBrokenTarget(target.name);
    timer ??= setTimeout(() => {
      timer = undefined;
      showTally();
    }, 50);
  });
  if (!dropped) setTallyStatus(error ? 'none' : 'done');
}

// firstCharts waits until every study on the page has figures, or for two seconds. The tally would slow them down.
async function firstCharts() {
  for (let i = 0; i < 20 && document.querySelector('[data-state=stale]'); i++) await new Promise(resume => setTimeout(resume, 100));
}

function setTallyStatus(status) {
  tallyStatus = status;
  if (status !== 'checking') tally = new Map([...tally].filter(([, target]) => status === 'done' && !target.isStale));
  showTally();
}

function showTally() {
  const targets = [...tally.values()].sort((a, b) => a.name.localeCompare(b.name, undefined, {numeric: true}));
  const fresh = targets.filter(target => !target.isStale);
  const total = byKind?.get('targets')?.filter(target => !target.template).length ?? 0;
  const passed = targets.filter(target => target.verdict === 'pass').length;
  const fails = verdict => ['fail', 'error'].includes(verdict);
  const summary = $('tally');
  summary.dataset.status = tallyStatus;
  summary.dataset.verdict = fresh.some(target => fails(target.verdict)) ? 'fail' : tallyStatus !== 'done' || !total ? '' : passed < total ? 'unclear' : 'pass';
  summary.textContent =
    tallyStatus === 'none' ? msg('Targets not checked') :
    !total ? msg('No targets') :
    tallyStatus === 'checking' ? msg('Checking targets: {0} of {1}', fresh.length, total) :
    msg('Targets: {0} of {1} pass', passed, total);

  const item = ({name, isStale}) => el(isStale ? 'span.stale' : 'span', byPath.has('targets.' + name) ? link(byPath.get('targets.' + name)) : name, ' ');
  const line = (style, heading, some) => some.length && el('p.tally-line.' + style, el('b', heading), ' ', paged(some, item, heading));
  const failing = targets.filter(target => fails(target.verdict) && !target.breaks);
  setChildren($('tally-names'),
    line('breaks', msg('Breaks##targets'), targets.filter(target => target.breaks)),
    line('fails', triedValues().length && failing.every(target => fails(target.saved)) ? msg('Still failing') : msg('Failing##targets'), failing),
    line('unclear', msg('Too close to call'), targets.filter(target => target.verdict === 'unclear')),
    line('unclear', msg('Too slow to check here'), targets.filter(target => target.verdict === '')),
    line('fixes', msg('Fixes##targets'), targets.filter(target => target.verdict === 'pass' && fails(target.saved))));
  if (catalog) setVerdicts(Object.fromEntries(targets.filter(target => target.verdict).map(target => [target.name, target.verdict])));
}
