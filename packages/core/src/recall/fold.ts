/** The accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic, which writers leave out. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]/g;
const STRIDES = [4096, 64, 1];

/** One spelling for texts that differ only in case, width, composition or accents. It works character by character. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(OPTIONAL_MARKS, "").toLowerCase().toUpperCase();
}

/** Turns positions in `fold(text)`, given in rising order, into positions in `text`. */
export function unfolder(text: string): (position: number) => number {
  let original = 0;
  let folded = 0;
  return (position) => {
    for (const stride of STRIDES) {
      while (original < text.length) {
        const end = original + stride + ((text.codePointAt(original + stride - 1) ?? 0) > 0xffff ? 1 : 0);
        const { length } = fold(text.slice(original, end));
        if (folded + length > position) break;
        folded += length;
        original = Math.min(end, text.length);
      }
    }
    return original;
  };
}
