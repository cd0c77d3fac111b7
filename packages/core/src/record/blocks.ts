import type { Role } from "../contracts/parts.ts";
import { sha256 } from "../support/hash.ts";

/** The messages that the kernel adds to a view. */
export type BlockKind = (typeof BLOCKS)[number] | "marker";
const BLOCKS = ["conversation-record", "host-notes", "unmatched-tool-result"] as const;

const SECTIONS = [
  "record-summary",
  "earlier-user-message",
  "earlier-activity",
  "exact-references",
  "host-note",
  "summary-input",
] as const;
export type Section = (typeof SECTIONS)[number];

/** Stands between two items that a cut has brought together and that the API does not allow to meet. */
export const GAP = "[contextfold removed items here.]";

/** A text that is nothing but one of our markers: a gap, or what is left of a pruned image. */
const MARKER = /^\[contextfold [\w ]{1,60}\.\]$/;
const OUR_TAGS = new RegExp(`<(?=[\\s/\\p{Cf}]{0,256}(?:${[...BLOCKS, ...SECTIONS].join("|")}))`, "giu");
const SEALED = new RegExp(`^<(${BLOCKS.join("|")}) check="([0-9a-f]{8})">\\n`);

/** Disarms our own tags and nothing else, so that quoted text stays word for word. Applying it twice is harmless. */
export function escapeTags(text: string): string {
  return text.toWellFormed().replace(OUR_TAGS, "&lt;");
}

/** Foreign text between tags that it cannot close. */
export function section(
  name: Section,
  text: string,
  attributes: Readonly<Record<string, string>> = {},
): string {
  const spelled = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeAttribute(value)}"`);
  return `<${name}${spelled.join("")}>\n${escapeTags(text)}\n</${name}>`;
}

function escapeAttribute(value: string): string {
  return value.toWellFormed().replace(/["<>\p{Cc}]/gu, (character) => `&#${character.charCodeAt(0)};`);
}

/** The text of each section of that name, in a block that we wrote. */
export function readSections(block: string, name: Section): string[] {
  return block
    .split(`\n</${name}>`)
    .slice(0, -1)
    .map((before) => before.slice(before.indexOf(">\n", before.lastIndexOf(`<${name}`)) + 2));
}

/** The check tells our block from a user's text that merely looks like one, with no state to keep. */
export function seal(kind: Exclude<BlockKind, "marker">, body: string): string {
  return `<${kind} check="${checkOf(body)}">\n${body}\n</${kind}>`;
}

export function kindOfBlock(text: string, role: Role): BlockKind | undefined {
  if (text[0] !== "[" && text[0] !== "<") return undefined;
  if (MARKER.test(text)) return "marker";
  const match = role === "user" ? SEALED.exec(text) : null;
  const kind = BLOCKS.find((name) => name === match?.[1]);
  if (!match || !kind) return undefined;
  const closing = `\n</${kind}>`;
  const block = text.trimEnd();
  return block.endsWith(closing) && checkOf(block.slice(match[0].length, -closing.length)) === match[2]
    ? kind
    : undefined;
}

function checkOf(body: string): string {
  return sha256(body).slice(0, 8);
}
