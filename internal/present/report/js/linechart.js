// Draws lines whose scale depends on what the reader has chosen, which a file cannot hold in advance.
// It uses the classes of package chart, so that it looks like every other chart.

function svg(tag, classes, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries({class: classes, ...attributes})) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// ticksOver returns about so many round values that enclose a range.
function ticksOver(low, high, count, leastStep = 0) {
  if (!(high - low > 1e-9 * Math.abs(high))) [low, high] = [low - 1, high + 1];
  const rough = high / count - low / count, power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(leastStep, power * [1, 2, 5, 10].find(multiple => rough <= 1.2 * multiple * power));
  const first = Math.floor(low / step + 1e-9), length = Math.ceil(high / step - 1e-9) - first + 1;
  return Array.from({length}, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

function tickText(tick, ticks) {
  const step = ticks[1] - ticks[0];
  return !tick ? '0' : step >= 1e12 ? tick.toExponential() : step >= 1e6 ? tick / 1e6 + 'M' : step >= 1e4 ? tick / 1e3 + 'k' : String(tick);
}

// lineChart draws lines of {name, colour, points, saved}, with a vertical mark at one x.
// A point is {x, y, text, gap, jump}: a gap has no line before it, and a jump has a step.
function lineChart(title, lines, axis, marked) {
  const width = 380, height = 210, edge = 12, bottom = height - 36, mostDots = 40;
  const points = lines.flatMap(line => line.points), xs = points.map(p => p.x), ys = points.map(p => p.y);
  const [least, most, first, last] = [Math.min(...ys), Math.max(...ys), Math.min(...xs), Math.max(...xs)];
  const yTicks = ticksOver(least > 0 && least < most / 2 ? 0 : least, most, 4), xTicks = ticksOver(first, last, 7, axis.whole ? 1 : 0);
  const left = edge + 6.3 * Math.max(...yTicks.map(tick => tickText(tick, yTicks).length));
  const scale = (low, high, from, to) => value => (from + (to - from) * (high > low ? (value - low) / (high - low) : .5)).toFixed(1);
  const x = scale(first, last, left, width - edge), y = scale(yTicks[0], yTicks.at(-1), bottom, edge);
  const tip = text => svg('title', '', {}, text);
  const step = (p, i) => i === 0 || p.gap ? `M${x(p.x)} ${y(p.y)}` : p.jump ? `H${x(p.x)}V${y(p.y)}` : `L${x(p.x)} ${y(p.y)}`;
  const hasDot = (p, i, all) => all.length <= mostDots && lines.length <= 8 || p.x === marked || (i === 0 || p.gap) && (all[i + 1]?.gap ?? true);
  const drawn = ({name, colour, points, saved}) => [
    svg('path', `line ${colour} ${saved ? 'saved' : ''}`, {d: points.map(step).join('')}, tip(name)),
    ...points.filter(saved ? () => false : hasDot).map(p => svg('circle', 'dot ' + colour, {cx: x(p.x), cy: y(p.y), r: p.x === marked ? 4 : 2.5}, tip(`${name}, ${p.text}`))),
  ];
  const picture = svg('svg', '', {viewBox: `0 0 ${width} ${height}`, width, style: `--width:${width}px`, role: 'img', 'aria-label': title}, ...[
    yTicks.map(tick => [svg('path', 'rule', {d: `M${left} ${y(tick)}H${width - edge}`}), svg('text', 'tick end', {x: left - 6, y: y(tick)}, tickText(tick, yTicks))]),
    svg('path', 'axis', {d: `M${left} ${bottom}H${width - edge}`}),
    xTicks.filter(tick => tick >= first && tick <= last).map(tick =>
      [svg('path', 'axis', {d: `M${x(tick)} ${bottom}v4`}), svg('text', 'tick middle', {x: x(tick), y: bottom + 13}, tickText(tick, xTicks))]),
    svg('text', 'tick middle', {x: (left + width - edge) / 2, y: bottom + 28}, axis.heading),
    marked >= first && marked <= last ? svg('path', 'marked', {d: `M${x(marked)} ${edge}V${bottom}`}) : [],
    lines.map(drawn),
  ].flat(2));
  const key = ({name, colour, saved}) => el('li', el('i', {className: saved ? 'stroke saved' : 'stroke ' + colour}), name);
  return el('figure.single', el('figcaption', title), picture, el('ul.legend', lines.map(key)));
}
