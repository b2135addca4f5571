// Finds the numbers in a value, and chooses the range of a slider for each.

// The tokens of a formula: quoted text, the ".." of a range, a number (captured), a name or dice, or any other character.
const formulaTokens = /`[^`]*`|"[^"]*"|'[^']*'|\.\.|((?:\d*\.)?\d+(?:e[+-]?\d+)?%?)(?![\p{L}\p{N}_]|\.[^.])|[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*|[^]/gu;

// splitAtNumbers splits a field's text so that its numbers are at the odd indexes. Digits in a name or in dice (2d6) do not count.
// A whole curve has one number, which is the factor of its keys.
function splitAtNumbers(field) {
  if (field.holds === 'curve') return ['', '100%', ''];
  if (field.holds !== 'formula') return field.holds ? ['', field.text, ''] : [field.text];
  const parts = [''];
  for (const [token, number] of field.text.matchAll(formulaTokens)) {
    if (number) parts.push(number, '');
    else parts[parts.length - 1] += token;
  }
  return parts;
}

const numberIndexes = parts => [...parts.keys()].filter(i => i % 2);

// sliderRange returns the ends and the step of the slider for one number of a saved value. The saved number is
// in the middle, unless the value's own limits are nearer.
function sliderRange(saved, text) {
  const isPercent = text.endsWith('%'), number = parseFloat(text) || 0;
  const size = Math.abs(number) || (isPercent ? 50 : 5);
  const [, fraction = '', exponent] = number.toExponential().match(/(?:\.(\d+))?e(.+)/);
  const decimals = Math.max(0, fraction.length - exponent);
  const isWhole = saved.holds === 'whole' || saved.holds === 'formula' && !decimals && /\.\.|randint|roll/i.test(saved.text);
  const step = isWhole || saved.holds === 'curve' ? 1 : Number('1e' + Math.min(Math.floor(Math.log10(size / 10)), -decimals));
  // The limits are those of the whole value, so they say nothing of a number inside a formula.
  const limit = x => saved.holds === 'formula' || x === undefined ? undefined : isPercent ? x * 100 : x;
  const reach = isWhole ? Math.max(size, 4) : size;
  let min = Math.max(number < 0 ? number - reach : 0, limit(saved.min) ?? -Infinity);
  const max = Math.min(number < 0 ? 0 : Math.max(number + reach, min + 2 * reach * !number), limit(saved.max) ?? Infinity);
  // A slider stops only at its least value plus whole steps, and the saved number must be one of those.
  min = Number((Math.ceil(min / step - 1e-9) * step).toPrecision(12));
  return {min, max, step, isWhole, unit: isPercent ? '%' : ''};
}
