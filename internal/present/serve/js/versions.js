// Follows the saves of the project, and says when the files have errors or the server has stopped.

let filesHaveErrors = false;

function start() {
  buildCard();
  document.addEventListener('visibilitychange', refreshTally);
  let applied = Promise.resolve(); // one version at a time
  connect(() => call('versions', {}, {onMessage: version => { applied = applied.then(() => applyVersion(version)); }}), showStopped);
}

// whyNoFigures says why the server cannot calculate anything now. It is undefined if it can.
function whyNoFigures() {
  if (!isConnected()) return msg('There are no figures, because gasctl serve has stopped.');
  if (!snapshot) return msg('There are no figures until the errors in the files are fixed.');
}

// currentState changes whenever the figures may.
const currentState = () => JSON.stringify([whyNoFigures() ?? snapshot, triedValues()]);

// refresh brings everything that comes from the server up to date. Each part does nothing if it already is.
function refresh() {
  fillSlots();
  refreshAdvice();
  refreshTally();
  refreshQuestion();
  showCardState();
}

hooks.fillStudies = () => {
  offerSliders(current());
  refresh();
};

function showBanner(heading, ...parts) {
  setChildren($('banner'), el('section.card.broken', {role: 'alert'}, el('h2', heading), parts));
}

function showStopped() {
  const heading = msg('gasctl serve has stopped. This page continues when it starts again.');
  if ($('banner').textContent === heading) return; // another attempt to connect has failed
  showBanner(heading);
  refresh();
}

async function applyVersion(version) {
  if (version.catalog) restoreFields(version.catalog);
  if (!version.errors && version.language !== document.documentElement.lang) return location.reload();
  const isNew = version.snapshot && version.snapshot !== snapshot;
  // If either is dropped, a newer version is on its way.
  if (isNew && !(await loadForms(version.snapshot) && await followWhatIfs(version.snapshot))) return;
  snapshot = version.snapshot;
  filesHaveErrors = Boolean(version.errors);
  if (filesHaveErrors) {
    showBanner(snapshot ? msg('The saved files have errors. This page shows the last version that had none.') : msg('The saved files have errors.'),
      el('div', {innerHTML: version.errors}));
  } else {
    setChildren($('banner'));
  }
  if (isNew) load(version.catalog);
  else hooks.fillStudies();
}
