// The lines that hold a match. A pattern may use . ? [abc] [a-c] (x|y)
function grep(pattern, lines) {
  const tree = parseChoice({ pattern, at: 0 });
  const found = [];
  for (const line of lines) {
    const starts = [...Array(line.length + 1).keys()];
    if (advance(tree, line, starts).length > 0) {
      found.push(line);
    }
  }
  return found;
}

// Steps over the next character if it is the given one.
function skip(text, character) {
  if (text.pattern[text.at] !== character) {
    return false;
  }
  text.at++;
  return true;
}

function parseChoice(text) {
  const options = [[]];
  while (text.at < text.pattern.length && !skip(text, ")")) {
    if (skip(text, "|")) {
      options.push([]);
    } else {
      const item = parseItem(text);
      item.optional = skip(text, "?");
      options.at(-1).push(item);
    }
  }
  return { options };
}

function parseItem(text) {
  if (skip(text, "(")) {
    return parseChoice(text);
  }
  if (skip(text, ".")) {
    return { any: true };
  }
  if (!skip(text, "[")) {
    return { characters: text.pattern[text.at++] };
  }
  let characters = "";
  while (text.at < text.pattern.length && !skip(text, "]")) {
    const first = text.pattern.charCodeAt(text.at++);
    let last = first;
    if (skip(text, "-")) {
      last = text.pattern.charCodeAt(text.at++) - 1;
    }
    for (let code = first; code <= last; code++) {
      characters += String.fromCharCode(code);
    }
  }
  return { characters };
}

// Where a match of the item can end, given where it can start.
function advance(item, line, starts) {
  const ends = item.optional ? [...starts] : [];
  if (item.options) {
    for (const option of item.options) {
      let places = starts;
      for (const part of option) {
        places = advance(part, line, places);
      }
      ends.push(...places);
    }
    return ends;
  }
  for (const at of starts) {
    if (at < line.length && (item.any || item.characters.includes(line[at]))) {
      ends.push(at + 1);
    }
  }
  return ends;
}
