// Shows the targets' verdicts away from their own pages: in the side bar, and on the page of each asset that they use.

// By the name of the target: "pass", "fail", "unclear" or "error". One that has not been checked has none.
let verdicts = new Map();

// setVerdicts takes an object from names to verdicts.
function setVerdicts(byName) {
  verdicts = new Map(Object.entries(byName ?? {}));
  markVerdicts();
  showVerdicts();
}

const verdictWords = {fail: msg('fails##target'), error: msg('meets an error##target'), unclear: msg('is unclear##target'), pass: msg('passes##target')};

function markVerdicts() {
  for (const a of $('list').querySelectorAll('a[data-path^="targets."]')) markVerdict(a);
}

// markVerdict gives a link to a target a sign, and says the verdict in its accessible name.
function markVerdict(a) {
  const target = byPath.get(a.dataset.path), verdict = verdicts.get(target.name);
  a.dataset.verdict = verdict ?? '';
  a.ariaLabel = link(target).ariaLabel + (verdict ? ' ' + verdictWords[verdict] : '');
  return a;
}

// showVerdicts fills the element #verdicts of an asset's page.
function showVerdicts() {
  const node = $('verdicts');
  if (!node || !current()) return; // the address changes just before the page does
  const targets = dependents(current()).filter(other => other.kind === 'targets' && !other.template);
  const having = verdict => targets.filter(target => verdicts.get(target.name) === verdict);
  const [failed, broken, unclear, passed] = ['fail', 'error', 'unclear', 'pass'].map(having);
  const unchecked = targets.filter(target => !verdicts.has(target.name));
  const sentence =
    failed.length ? plural(failed.length, '{0} target that depends on this fails.', '{0} targets that depend on this fail.') :
    broken.length ? plural(broken.length, '{0} target that depends on this meets an error.', '{0} targets that depend on this meet an error.') :
    unclear.length ? plural(unclear.length, '{0} target that depends on this is unclear.', '{0} targets that depend on this are unclear.') :
    unchecked.length ? plural(targets.length, '{0} target depends on this.', '{0} targets depend on this.') :
    passed.length === 2 ? msg('Both targets that depend on this pass.') :
    plural(passed.length, 'The target that depends on this passes.', 'All {0} targets that depend on this pass.');
  node.hidden = !targets.length;
  node.className = 'verdicts ' + (failed.length || broken.length ? 'fail' : unclear.length ? 'unclear' : unchecked.length ? '' : 'pass');
  const listed = [failed, broken, unclear, targets.length <= 10 ? [unchecked, passed] : []].flat(2);
  setChildren(node, el('b', sentence), paged(listed, target => markVerdict(link(target))));
}
