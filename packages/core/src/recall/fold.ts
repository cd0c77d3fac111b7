/** The accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic, which writers leave out. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]/g;

/** One spelling for texts that differ only in case, width, composition or accents. It works character by character. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(OPTIONAL_MARKS, "").toLowerCase().toUpperCase();
}

/** Turns positions in `fold(text)`, given in rising order, into positions in `text`. */
export function unfolder(text: string): (position: number) => number {
  const lengths = new Map<number, number>();
  let original = 0;
  let folded = 0;
  return (position) => {
    while (original < text.length) {
      const code = text.codePointAt(original) ?? 0;
      const length = lengths.get(code) ?? fold(String.fromCodePoint(code)).length;
      lengths.set(code, length);
      if (folded + length > position) break;
      folded += length;
      original += code > 0xffff ? 2 : 1;
    }
    return original;
  };
}
