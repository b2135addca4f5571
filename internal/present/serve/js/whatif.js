// The what-ifs of the page, and what becomes of them when the files are saved.

// A WhatIf is a saved value, some of whose numbers have sliders.
class WhatIf {
  tried = new Map(); // the text of each number that has a slider, by its index in parts
  isKept = false; // whether it stays when the page changes; one that a page only offers does not

  // saved is the server's description of the value.
  constructor(saved) {
    this.saved = saved;
    this.parts = splitAtNumbers(saved);
  }

  get text() {
    return this.parts.map((part, i) => this.tried.get(i) ?? part).join('');
  }

  get isMoved() {
    return this.text !== this.parts.join('');
  }

  // set gives a number another value. The saved value goes back to its own spelling, so that it counts as not moved.
  set(index, number) {
    const saved = this.parts[index], text = number + (saved.endsWith('%') ? '%' : '');
    // In a formula a negative number needs brackets, or -2^2 would read as -(2^2).
    this.tried.set(index, saved && number === parseFloat(saved) ? saved : this.saved.holds === 'formula' && number < 0 ? `(${text})` : text);
    this.isKept = true;
  }

  // follow takes the value as it has just been saved. A number that the designer has saved anew goes back to that.
  // One that only follows from other cells, through an Excel formula, keeps what is being tried.
  follow(saved) {
    const parts = splitAtNumbers(saved);
    const isSameFormula = parts.length === this.parts.length && parts.every((part, i) => i % 2 || part === this.parts[i]);
    const curveChanged = saved.holds === 'curve' && saved.text !== this.saved.text;
    for (const [i, text] of this.tried) {
      const keeps = text !== this.parts[i] && !curveChanged && (parts[i] === this.parts[i] || saved.calculated && parseFloat(text) !== parseFloat(parts[i]));
      if (isSameFormula) this.tried.set(i, keeps ? text : parts[i]);
      else this.tried.delete(i);
    }
    this.saved = saved;
    this.parts = parts;
  }
}

let whatIfs = [];

const whatIfAt = path => whatIfs.find(whatIf => whatIf.saved.path === path);

// triedValues lists the what-ifs that have moved, as the server takes them.
const triedValues = () => whatIfs.filter(whatIf => whatIf.isMoved).map(({saved: {path, holds}, text}) =>
  ({path, holds, value: holds === 'curve' ? String(parseFloat(text) / 100) : text}));

// addWhatIf returns the what-if of a saved value, which is new unless there is one.
function addWhatIf(saved) {
  if (!whatIfAt(saved.path)) whatIfs.push(new WhatIf(saved));
  return whatIfAt(saved.path);
}

// tryValue opens a slider for the number at an index of a value's parts, or for all of its numbers. It resolves
// to the reason why it cannot, if there is one.
async function tryValue(path, index) {
  const {message: [saved] = []} = await call('values', [{path}]);
  if (!saved || saved.error) return saved?.error ?? whyNoFigures();
  const all = numberIndexes(splitAtNumbers(saved));
  if (!all.length) return msg('That formula has no number in it.');
  const whatIf = addWhatIf(saved);
  whatIf.isKept = true;
  openSliders(whatIf, index ? [index] : all);
}

// removeWhatIfs goes back to the saved values. The sliders that the page offers come back by themselves.
function removeWhatIfs(some) {
  for (const whatIf of some) {
    whatIf.isKept = false;
    for (const i of whatIf.tried.keys()) whatIf.tried.set(i, whatIf.parts[i]);
    whatIf.node = undefined;
  }
  dropUnusedWhatIfs();
  refresh();
}

// followWhatIfs carries the what-ifs over to a new snapshot, and says which have ended. It resolves to false if that is outdated too.
async function followWhatIfs(next) {
  const kept = whatIfs.filter(whatIf => whatIf.isKept);
  const {message: values, dropped} = await call('values', kept.map(({saved: {path, anchors}}) => ({path, anchors})), {of: next});
  if (dropped) return false;
  // A slider that was first moved while the server answered has not been followed.
  if (whatIfs.some(whatIf => whatIf.isKept && !kept.includes(whatIf))) return followWhatIfs(next);
  const notices = [];
  whatIfs = kept.filter((whatIf, i) => {
    if (!whatIf.isKept) return false;
    const saved = values?.[i] ?? {error: msg('That is not a number.')}, {isMoved: wasMoved, text, saved: old} = whatIf, name = labelOf(old);
    if (saved.error) {
      if (wasMoved) notices.push(msg('The what-if on {0} has ended. {1}', name, saved.error));
      return false;
    }
    whatIf.follow(saved);
    if (JSON.stringify(saved) !== JSON.stringify(old)) whatIf.node = undefined;
    if (!wasMoved || whatIf.isMoved) return whatIf.tried.size > 0;
    notices.push(saved.holds === 'curve' ? msg('The curve {0} has been saved with other keys, so its what-if of {1} has ended.', name, text) :
      msg('{0} is now saved as {1}, so its what-if of {2} has ended.', name, saved.text || msg('blank##value'), text));
    return false;
  });
  addNotices(notices);
  return true;
}
