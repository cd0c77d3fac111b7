import type { Conversation } from "@contextfold/core";
import { isRecord, type Media, type Part, parseStructure } from "@contextfold/core/adapter";
import type { Change, Header } from "../log/records.ts";
import { counted, fenced, heading, inline, paragraphs } from "./markdown.ts";

const SPEAKERS = { system: "System", user: "User", assistant: "Assistant", tool: "Tool" } as const;

export function renderOpening({ title, format, namespace, time }: Header): string {
  return paragraphs(
    heading("Transcript", title),
    `Begun ${time.slice(0, 16).replace("T", " ")} UTC, in the format ${inline(format)}${namespace === null ? "" : ` and the namespace ${inline(namespace)}`}.`,
    "This file is written automatically. The log beside it holds the exact items.",
  );
}

export function renderChange(change: Change, { entries }: Conversation): string {
  switch (change.type) {
    case "item": {
      const { role, parts } = entries[change.index] as Conversation["entries"][number];
      // Some formats send results in the user's name.
      const speaker = parts.length > 0 && parts.every(({ type }) => type === "result") ? "tool" : role;
      return paragraphs(`## #${change.index} ${SPEAKERS[speaker]}`, ...parts.flatMap(renderPart));
    }
    case "revision":
      return paragraphs(
        `## System item #${change.index}, revised`,
        "*This replaces what it said before.*",
        ...(entries[change.index]?.parts ?? []).flatMap(renderPart),
      );
    case "drop":
      return paragraphs(
        `*The application took back a passing note. The conversation goes on from #${change.index}.*`,
      );
    case "compaction":
      return paragraphs(
        `## Compaction ${change.revision}`,
        change.cut > 0
          ? `*From here on, the model is sent a record in place of most items before #${change.cut}.*`
          : "*From here on, the model is sent some earlier items in a shortened form.*",
      );
  }
}

function renderPart(part: Part): string[] {
  switch (part.type) {
    case "text":
      return /\S/.test(part.text) ? [fenced(part.text)] : [];
    case "call":
      return [`**Call** ${labelOf(part)}`, fenced(readableInput(part.input))];
    case "result":
      return [
        `**${part.failed ? "Failure" : "Result"}** ${labelOf(part)}`.trimEnd(),
        part.text ? fenced(part.text) : "*No text.*",
        ...(part.media ?? []).map(renderMedia),
      ];
    case "media":
      return [renderMedia(part)];
    case "reasoning":
      return ["*Reasoning, kept in the log.*"];
    case "native":
      return ["*The provider's own compaction, kept in the log.*"];
    default:
      return ["*Other content, kept in the log.*"];
  }
}

function labelOf({ name, id }: { name?: string | undefined; id?: string | undefined }): string {
  return [name && inline(name), id && `(${inline(id)})`].filter(Boolean).join(" ");
}

function renderMedia({ kind, bytes }: Media): string {
  return `**Attachment** ${inline(kind)}${bytes > 0 ? `, ${counted(bytes, "byte")}` : ""}`;
}

/** One argument to a line, and text as it is, since a file or a script is unreadable as a JSON string. */
function readableInput(input: string): string {
  const structure = parseStructure(input);
  const members = isRecord(structure) ? Object.entries(structure) : [];
  const lines = members.map(([name, value]) => {
    if (typeof value !== "string") return `${name}: ${JSON.stringify(value)}`;
    return value.includes("\n")
      ? `${name}:\n  ${value.trimEnd().replaceAll("\n", "\n  ")}`
      : `${name}: ${value}`;
  });
  return lines.join("\n") || input;
}
