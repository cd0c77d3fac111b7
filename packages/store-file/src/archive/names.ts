import { randomBytes } from "node:crypto";
import type { Conversation } from "@contextfold/core";

const TITLE_LENGTH = 100;
const SLUG_LENGTH = 48;
const SLUG_BYTES = 96;
const ID_LENGTH = 12;
/** How much of a message is searched for a title. */
const SAMPLE_LENGTH = 100_000;

/** Unassigned code points may be letters to a later Node. */
export const NAME: RegExp = /^[\p{L}\p{N}\p{M}\p{Cn}-]{1,100}-[0-9a-f]{12}$/u;

/** The first line that the user wrote. Agents put context in tags ahead of it, which would name all alike. */
export function titleOf({ entries }: Conversation): string {
  let tagged: string | undefined;
  for (const { role, parts, isRequest } of entries) {
    if (role === "assistant" && tagged) break;
    for (const part of isRequest ? parts : []) {
      if (part.type !== "text") continue;
      const sample = part.text.slice(0, SAMPLE_LENGTH);
      const title = firstLine(afterTaggedBlocks(sample));
      if (title) return title;
      tagged ??= firstLine(sample.replace(/<[^<>]*>/g, "\n"));
    }
  }
  return tagged ?? "";
}

function afterTaggedBlocks(text: string): string {
  const opening = /\s*<([\w-]+)[^<>]{0,200}>/y;
  let start = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const closing = `</${match[1]}>`;
    const end = text.indexOf(closing, opening.lastIndex);
    if (end < 0) break;
    start = opening.lastIndex = end + closing.length;
  }
  return text.slice(start);
}

function firstLine(text: string): string | undefined {
  const line = text.split("\n").find((candidate) => /[\p{L}\p{N}]/u.test(candidate));
  if (!line) return undefined;
  const characters = [...line.replace(/\s+/g, " ").trim().toWellFormed()];
  return characters.slice(0, TITLE_LENGTH).join("") + (characters.length > TITLE_LENGTH ? "…" : "");
}

/** The id is random, so that no conversation inherits that of a deleted one, and with it the paths in old notes. */
export function newName(title: string): string {
  return `${slugOf(title)}-${randomBytes(ID_LENGTH / 2).toString("hex")}`;
}

export function idOf(name: string): string {
  return name.slice(-ID_LENGTH);
}

/** Letters and digits of any script, and hyphens. With an id after it, that is a plain name on every system. */
function slugOf(title: string): string {
  const visible = title
    .replace(/[\p{Default_Ignorable_Code_Point}'’]/gu, "")
    .normalize("NFKC")
    .toLowerCase();
  const whole = (visible.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? []).join("-");
  const characters = [...whole].slice(0, SLUG_LENGTH);
  // Some file systems store names decomposed, which takes more room.
  while (Buffer.byteLength(characters.join("").normalize("NFD")) > SLUG_BYTES) characters.pop();
  const slug = characters.join("");
  const isMidWord = slug !== whole && whole[slug.length] !== "-";
  return (isMidWord ? slug.replace(/(?<=.{12})-[^-]{0,12}$/u, "") : slug) || "conversation";
}
