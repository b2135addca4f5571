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
  return msgParts(key, ...args).join('');
}

function plural(n, singular, key, ...args) {
  return msg(n === 1 && !translations.has(key) ? singular : key, n, ...args);
}

