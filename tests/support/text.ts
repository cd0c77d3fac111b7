/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const WORDS =
  "the build reads each file and then writes a report on what has changed since last week for this team".split(
    " ",
  );
const PHRASES = [
  "构建读取每个文件",
  "然后写入报告。",
  "设置を確認してから",
  "テストを実行します。",
  "数据库连接失败，",
  "変更を保存しました。",
];

/** Many tests build their whole history again for each turn, so each text is made only once. */
function cached(write: (tokens: number, seed: number) => string) {
  const texts = new Map<string, string>();
  return (tokens: number, seed = 1): string => {
    const key = `${tokens} ${seed}`;
    if (!texts.has(key)) texts.set(key, write(tokens, seed));
    return texts.get(key);
  };
}

/** About `tokens` tokens of prose. */
export const prose = cached((tokens, seed) => {
  const random = seeded(seed);
  return Array.from({ length: tokens }, () => WORDS[Math.floor(random() * WORDS.length)]).join(" ");
});

/** About `tokens` tokens of Chinese and Japanese. */
export const eastAsian = cached((tokens, seed) => {
  const random = seeded(seed);
  return Array.from(
    { length: Math.ceil(tokens / 5) },
    () => PHRASES[Math.floor(random() * PHRASES.length)],
  ).join("");
});

/** About `tokens` tokens of log lines, which are far denser than prose. */
export const logs = cached((tokens, seed) => {
  const random = seeded(seed);
  const hex = () => Math.floor(random() * 2 ** 32).toString(16);
  return Array.from(
    { length: Math.ceil(tokens / 28) },
    (_, line) => `12:${line % 60}:07 INFO 🚀 req=${hex()} src/job_${line % 9}.ts ${hex()}`,
  ).join("\n");
});

export function image(bytes = 4000, seed = 1): string {
  return `iVBORw0KGgo${seed}`.padEnd(bytes, "AbC9");
}
