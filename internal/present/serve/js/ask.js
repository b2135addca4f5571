// The page "Ask", which has a form for each study that offers one, and the links to it from an asset's page.

let forms = []; // as the server describes them
const questions = new Map(); // by study; each is made when it is first shown
let shownQuestion;

// loadForms resolves to false if the snapshot is outdated.
async function loadForms(of) {
  const {message, dropped} = await call('forms', {}, {of});
  forms = message ?? forms;
  return !dropped;
}

// inputFor returns the index of the first argument that can be an asset, or -1.
const inputFor = (form, asset) => asset.template || asset.kind === 'tags' ? -1 : form.inputs.findIndex(input => !input.flag && input.kinds?.includes(asset.kind));

hooks.actions = asset => forms.filter(form => inputFor(form, asset) >= 0).map(form =>
  el('a', {href: `#ask/${form.study}?${new URLSearchParams({about: asset.path})}`, title: form.question}, form.title + '…'));

const askHeading = el('h1', msg('Ask##page')), askTabs = el('div.tabs', {id: 'ask-tabs'});

pages.set('ask', {title: msg('Ask##page'), view(rest) {
  const [study, query] = rest.split('?'), form = forms.find(form => form.study === (study || shownQuestion?.fields.study)) ?? forms[0];
  if (!questions.has(form.study)) questions.set(form.study, new Question(form));
  const question = shownQuestion = questions.get(form.study), asset = byPath.get(new URLSearchParams(query).get('about'));
  replaceAddress('ask/' + form.study); // so that the next save does not choose the asset again
  if (asset && inputFor(form, asset) >= 0) question.fields.choose(inputFor(form, asset), asset).then(() => question.refresh());
  if (!askTabs.hasChildNodes()) askTabs.append(...forms.map(each => el('a', {href: '#ask/' + each.study}, each.title)));
  forms.forEach((each, i) => { askTabs.children[i].ariaCurrent = each === form ? 'page' : null; });
  return [askHeading, askTabs, whyUnaskable(form) ?? question.node];
}});

// whyUnaskable says so if the project has nothing that a form's first input could name.
function whyUnaskable({inputs: [first]}) {
  if (first.flag || first.kinds?.length) return undefined;
  return el('p.answer', msg('This question starts with “{0}”, and the project has nothing to choose there yet.', first.label));
}

function refreshQuestion() {
  if (shownQuestion?.node.isConnected) shownQuestion.refresh();
}
