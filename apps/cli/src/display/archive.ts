import type { ArchivedConversation, LoadedConversation } from "@contextfold/store-file";
import { printable, printableLines } from "./escape.ts";
import type { Style } from "./style.ts";
import { counted, excerpt, grouped, paragraphs, table } from "./text.ts";

export function renderList(
  dir: string,
  conversations: readonly ArchivedConversation[],
  style: Style,
): string {
  const hasNamespaces = conversations.some(({ namespace }) => namespace !== undefined);
  const heads = [
    "Updated (UTC)",
    "Items",
    "Compactions",
    "Format",
    "Conversation",
    hasNamespaces ? "Namespace" : "",
  ];
  const rows = conversations.map(({ updatedAt, itemCount, compactionCount, format, name, namespace }) => [
    minuteOf(updatedAt),
    grouped(itemCount),
    grouped(compactionCount),
    excerpt(format, 24),
    printable(name),
    excerpt(namespace ?? "", 24),
  ]);
  return paragraphs(
    [`${style("bold", printable(dir))}  ${style("dim", counted(rows.length, "conversation"))}`],
    rows.length > 0 ? table("lrrlll", [heads.map((head) => style("dim", head)), ...rows]) : [],
  );
}

export function renderConversation(conversation: LoadedConversation, style: Style): string {
  const { name, format, itemCount, title, namespace, createdAt, updatedAt, path, compactions } = conversation;
  const facts = Object.entries({
    Request: title,
    Namespace: namespace,
    Begun: `${minuteOf(createdAt)} UTC`,
    Updated: `${minuteOf(updatedAt)} UTC`,
    Folder: path,
  }).flatMap(([label, text]) => (text ? [[label, printable(text)]] : []));
  const heads = ["Compaction", "At items", "Tail from", "Stand-in"].map((head) => style("dim", head));
  const rows = compactions.map(({ revision, length, cut, summary }) => [
    grouped(revision),
    grouped(length),
    `#${cut}`,
    summary ? "summary" : cut > 0 ? "digest" : "none",
  ]);
  const summary = compactions.at(-1)?.summary;

  return paragraphs(
    [
      `${style("bold", printable(name))}  ${style("dim", `${excerpt(format, 24)} · ${counted(itemCount, "item")}`)}`,
    ],
    table("ll", facts),
    rows.length > 0 ? table("rrrl", [heads, ...rows]) : ["  Never compacted."],
    summary ? [`  ${style("dim", "Summary")}`, printableLines(summary).replace(/^(?=.)/gm, "    ")] : [],
  );
}

export function renderWarnings(warnings: readonly string[], style: Style): string {
  return warnings.map((warning) => `${style("yellow", "Warning")}  ${printable(warning)}\n`).join("");
}

function minuteOf(time: string): string {
  return printable(time.slice(0, 16).replace("T", " "));
}
