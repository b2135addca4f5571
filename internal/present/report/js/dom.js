// Makes elements. A designer's text is only ever set as text. The only markup that the scripts take
// from data is what gasctl has rendered and escaped.

const $ = id => document.getElementById(id);

// el('a.link', {href}, 'text', child) makes an element. It skips parts that are false or null.
function el(name, ...parts) {
  const [tag, ...classes] = name.split('.');
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(' ');
  for (const part of parts.flat(Infinity)) {
    if (part instanceof Node || typeof part === 'string') node.append(part);
    else if (part) Object.assign(node, part);
  }
  return node;
}

// setChildren is replaceChildren for nested lists with gaps. If nothing changes, the children keep the focus.
function setChildren(parent, ...parts) {
  const nodes = parts.flat(Infinity).filter(Boolean);
  if (nodes.length !== parent.childNodes.length || nodes.some((node, i) => node !== parent.childNodes[i])) parent.replaceChildren(...nodes);
}

// headline is the sentence with which a page opens.
const headline = (...content) => el('p.answer', el('strong', content));

const pageSize = 200;

// paged makes the nodes of the first items, and a button for the next. The subject says what the items are.
function paged(items, make, subject = '', from = 0) {
  const nodes = items.slice(from, from + pageSize).map(item => make(item));
  const left = items.length - from - pageSize;
  if (left > 0) {
    const text = msg('Show more ({0} left)', left);
    nodes.push(el('button.more', text, {ariaLabel: `${text} ${subject}`, onclick() {
      const next = paged(items, make, subject, from + pageSize);
      this.replaceWith(...next);
      (next[0].querySelector('a, button, input') ?? next[0]).focus();
    }}));
  }
  return nodes;
}
