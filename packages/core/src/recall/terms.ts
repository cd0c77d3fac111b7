// Turns text into the terms that a search compares. The rules are for English, and do little harm to other languages.

/** The accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic, which writers leave out. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]/g;
/** Normalizing takes quadratic time on a run of combining marks, so it is given only short runs. */
const NOT_ASCII = /\P{ASCII}{1,128}/gu;

/** Normalizes width, composition, accents and any case but that of ASCII, character by character. */
export function fold(text: string): string {
  return text.replace(NOT_ASCII, (run) =>
    run.normalize("NFKD").replace(OPTIONAL_MARKS, "").toLowerCase().toUpperCase(),
  );
}

/** A JSON escape is matched so that its letter does not join the next word. */
const WORD =
  /\\[nt](?![a-z]{0,20}\\[^nt"])|[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,255}(?:['’]\p{L}{1,2}(?!\p{L}))?/gu;
const UNICODE_ESCAPE = /\\u([0-9a-f]{4})/gi;
/** Scripts without spaces between words, and Korean, which attaches its particles. */
const UNSPACED =
  /([\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]+)/u;
const WORD_BY_ITSELF = /[\p{sc=Han}\p{sc=Hang}]/u;
const NAME_JOINT = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/u;
/** A word of more parts is a hash or encoded data, whose parts mean nothing. */
const MAX_NAME_PARTS = 6;

/** Returns a function that gives the terms of a text in order, as hashes. It remembers the words that it has seen. */
export function createTermReader(): (text: string) => number[] {
  const known = new Map<string, number[]>();
  return (text) => {
    const plain = text.replace(UNICODE_ESCAPE, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
    const terms: number[] = [];
    for (const word of plain.match(WORD) ?? []) {
      let hashes = known.get(word);
      if (!hashes) {
        hashes = termsOf(word).map(hash);
        known.set(word, hashes);
      }
      for (const term of hashes) terms.push(term);
    }
    return terms;
  };
}

function termsOf(word: string): string[] {
  if (word.startsWith("\\") || /n['’]t$/i.test(word)) return [];
  const runs = word.normalize("NFKC").split(UNSPACED);
  return runs.flatMap((run, index) => (index % 2 === 1 ? pairsOf(run) : stemsOf(run)));
}

/** Pairs of characters find words without a dictionary. */
function pairsOf(run: string): string[] {
  return [...run].flatMap((character, index, all) => [
    ...(WORD_BY_ITSELF.test(character) ? [character] : []),
    ...(index > 0 ? [all[index - 1] + character] : []),
  ]);
}

/** A name such as `userId` counts both as a whole and by its parts. */
function stemsOf(word: string): string[] {
  const name = word.replace(/['’].*/, "");
  const parts = name.split(NAME_JOINT);
  const isName = parts.length > 1 && parts.length <= MAX_NAME_PARTS;
  return (isName ? [name, ...parts] : [name])
    .map((part) => fold(part).toLowerCase())
    .filter((part) => part && !STOP_WORDS.has(part))
    .map(stem);
}

/** Words that say nothing of a subject, including those with which one asks about a conversation. */
const STOP_WORDS = new Set(
  `a about again all also am an and any anything are as at be because been being both but by can could did do does doing
  down during each for from had has have having he her here hers him his how i if in into is it its just many me might mine
  much my no not of on or our ours out she should so some something such than that the their theirs them then there these
  they this those to too up us very was we were what when where whether which while who whom whose why will with would you
  your yours ah hmm mm oh ok okay uh um yeah yes please thanks thank
  discuss discussed discussing discussion earlier kind mention mentioned regarding remember remind said say says
  summarise summarize talk talked talking tell think thought told`.split(/\s+/),
);

/** Forms that no suffix explains, each after its base. */
const IRREGULAR = new Map(
  `become became,begin began begun,break broke broken,bring brought,build built,buy bought,catch caught,child children
  kid kids,choose chose chosen,come came,draw drew drawn,drink drank,drive drove driven,eat ate eaten,fall fell fallen,
  father dad,feel felt,find found,fly flew flown,forget forgot forgotten,get got gotten,give gave given,go went gone
  goes going,grow grew grown,hear heard,hold held,keep kept,know knew known,lose lost,make made,meet met,mother mom mum,
  pay paid,person people,ride rode,run ran,see saw seen,sell sold,send sent,sing sang sung,sleep slept,speak spoke
  spoken,spend spent,swim swam,take took taken,teach taught,throw threw thrown,use used using,wear wore worn,win won,
  write wrote written`
    .split(",")
    .flatMap((group) => {
      const [base = "", ...forms] = group.trim().split(/\s+/);
      return forms.map((form) => [form, base] as const);
    }),
);

/** Applied in order. Each leaves at least three letters, so that short words stay apart. */
const SUFFIXES: readonly [RegExp, string][] = [
  [/(?<=..)ie[sd]?$/, "y"],
  [/(?<=..[^su])(?<!^new)s$/, ""],
  [/(?<=...)(?<=[aeiouy].*)(?:ing|(?<!e)ed)$/, "e"],
  [/(?<=.{4})(?:ation|ate|ion|ment|ness|ful|ical|ic|ity|ive|ist|ally|al|ly|er|en)e?$/, ""],
  // "Planned" is "plan", but "cared" and "care" must not become "car".
  [/(?<=..)([^aeiou])\1e?$/, "$1"],
  [/(?<=.{4})[aeioy]$|(?<=[aeiou][^aeiou]{2}|[aeiou]{2}.|..y|.[aeiou][wx])e$/, ""],
  // The usual endings of Russian and Greek, and the Arabic article.
  [/(?<=...)(?:[ая]ми|[ое]го|[аеиоуыя][вмх]|[аеиоуыьюя]{1,2}|[αεηιουω]{1,2}[ςσν]?)$/, ""],
  [/^[وب]?ال(?=...)/, ""],
];
/** Cutting a long word short joins its forms in any language that inflects at the end. */
const LONGEST_STEM = 7;
const LONGEST_WORD = 24;

function stem(word: string): string {
  if (word.length > LONGEST_WORD || /\d/.test(word)) return word;
  let rest = IRREGULAR.get(word) ?? word;
  for (const [suffix, replacement] of SUFFIXES) rest = rest.replace(suffix, replacement);
  return rest.slice(0, LONGEST_STEM);
}

/** FNV-1a. A rare collision only adds a passage that does not belong. */
function hash(term: string): number {
  let value = 0x811c9dc5 | 0;
  for (let index = 0; index < term.length; index++)
    value = Math.imul(value ^ term.charCodeAt(index), 0x01000193);
  return value;
}
