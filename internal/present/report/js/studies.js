// The places in a page where studies go.

// slot returns the element for a study. One that is on show stays until its successor comes.
// Whoever fills it sends it a bubbling event "filled".
function slot(path, brief) {
  const node = [...document.querySelectorAll('[data-study]')].find(old => old.dataset.study === path) ?? el('div', {role: 'group', ariaLabel: path});
  node.dataset.study = path;
  node.classList.toggle('brief', Boolean(brief));
  return node;
}

// A file keeps each study as text until it is looked at, so that thousands cost next to nothing to open.
function fillStudiesFromFile() {
  for (const node of document.querySelectorAll('[data-study]:empty')) {
    const study = $('study:' + node.dataset.study);
    if (study) node.innerHTML = study.textContent;
    else node.append(el('p.note', msg('This file does not hold these figures, because it would grow too large. gasctl serve shows them.')));
    node.dispatchEvent(new Event('filled', {bubbles: true}));
  }
}

// A study with many charts, such as a player's, shows only the first, so that its tables are in reach.
const unfolded = new Set(); // the paths of the studies that the reader has unfolded

addEventListener('filled', ({target}) => {
  const shown = 8, path = target.dataset.study;
  for (const figures of path && !unfolded.has(path) ? target.querySelectorAll('.figures:not(.folded)') : []) {
    const left = figures.children.length - shown, text = msg('Show {0} more charts', left);
    if (left < 3) continue;
    figures.classList.add('folded');
    figures.after(el('button.more', text, {ariaLabel: `${text}: ${path}, ${figures.closest('.panel')?.ariaLabel}`, onclick() {
      unfolded.add(path);
      figures.classList.remove('folded');
      Object.assign(figures.children[shown], {tabIndex: -1}).focus();
      this.remove();
    }}));
  }
});
