// msgParts returns a translated text as an array in which the arguments, such as nodes, stay as they are.
function msgParts(key, ...args) {
  const format = translations.get(key) ?? key.split('##')[0];
  // Splitting at a group puts the number of each placeholder at an odd index.
  return format.split(/\{(\d+)\}/).map((part, i) => {
    if (i % 2 === 0) return part;
    const arg = args[part] ?? `{${part}}`;
    return typeof arg === 'object' ? arg : String(arg);
  });
}

function msg(key, ...args) {
  const parts = msgParts(key, ...args);
  if (translations.has(key)) parts.forEach((part, i) => { if (i % 2 === 0) parts[i] = closeGaps(parts[i - 1], part, parts[i + 1]); });
  return parts.join('');
}

// closeGaps removes the spaces that a translation has beside its placeholders, where both sides turn out to be Chinese.
function closeGaps(before = '', text, after = '') {
  const chinese = /^[\p{Script=Han}（）：，；。、]{2}$/u;
  if (text.startsWith(' ') && chinese.test(String(before).slice(-1) + text.charAt(1))) text = text.slice(1);
  if (text.endsWith(' ') && chinese.test(text.slice(-2, -1) + String(after).charAt(0))) text = text.slice(0, -1);
  return text;
}

function plural(n, singular, key, ...args) {
  return msg(n === 1 && !translations.has(key) ? singular : key, n, ...args);
}

