/** Base64 characters to a page of a typical PDF. */
const PAGE_LENGTH = 80_000;
const MAX_GUESS = 100;

/** The pages of a PDF. Where its page tree is compressed, or it is another kind of file, a guess from its length. */
export function pageCount(base64: string): number {
  const text = base64.startsWith("JVBER") ? Buffer.from(base64, "base64").toString("latin1") : "";
  // A file that was saved in increments holds each changed page once for each time.
  const objects = text.split("endobj").filter((object) => /\/Type\s*\/Page\b/.test(object));
  const pages = new Set(objects.map((object) => /(\d{1,10}) \d{1,5} obj/.exec(object)?.[1])).size;
  return pages || Math.min(Math.max(1, Math.round(base64.length / PAGE_LENGTH)), MAX_GUESS);
}
