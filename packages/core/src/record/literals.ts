/** A run of characters that names are made of, or an escape that would otherwise stick to the next name. */
const WORD = /\\[nrt]|[\p{L}\p{N}_./@-]+/gu;
const ASCII_WORD = /[\w./@-]+/g;
const MIN_LENGTH = 5;
const MAX_LENGTH = 200;

/** The paths, ids and symbols in a text, each once and in order of appearance. */
export function findLiterals(text: string): Set<string> {
  const literals = new Set<string>();
  for (const word of text.match(WORD) ?? []) {
    if (word.length < MIN_LENGTH) continue;
    // Languages written without spaces run their prose into names, so only a whole path keeps its other letters.
    const isWhole =
      !/[^\w./@-]/.test(word) || /\/.*\.\w{1,5}$|^[^/]{1,24}\.[a-z]{2,4}$/.test(word.slice(0, MAX_LENGTH));
    for (const run of isWhole ? [word] : (word.match(ASCII_WORD) ?? [])) {
      const literal = run.length <= MAX_LENGTH ? run.replace(/^-+|[./@-]+$/g, "") : "";
      if (literal.length >= MIN_LENGTH && isLiteral(literal)) literals.add(literal);
    }
  }
  return literals;
}

function isLiteral(word: string): boolean {
  if (/^[\d./-]+$/.test(word)) return /^\d+$/.test(word);
  return !/^\d{4}-\d\d-\d\dT/.test(word) && /[\d/_]|.\..|[a-z][A-Z]/.test(word);
}
