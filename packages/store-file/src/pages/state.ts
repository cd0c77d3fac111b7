import type { Checkpoint } from "@contextfold/core";
import type { Header } from "../log/records.ts";
import { counted, fenced, heading, paragraphs } from "./markdown.ts";

export function renderState({ title }: Header, checkpoint: Checkpoint | undefined): string {
  const opening = paragraphs(
    heading("State", title),
    "This file is written automatically at each compaction. [transcript.md](transcript.md) has the whole conversation.",
  );
  if (!checkpoint) return `${opening}No compaction is in force, so the model is sent every item.\n`;

  const { cut, kept, edits, summary, record, notes, native } = checkpoint.layout;
  const shortened = Object.keys(edits).filter(
    (index) => Number(index) >= cut || kept.includes(Number(index)),
  );
  const facts = [
    `- Compaction ${checkpoint.revision}, made at ${counted(checkpoint.history.length, "item")}`,
    `- Left out of the view: ${counted(cut - kept.length, "item")}${cut > 0 ? `, all before #${cut}` : ""}`,
    `- Shortened in the view: ${counted(shortened.length, "item")}`,
    native && "- The provider's own compaction stands in for what is left out",
  ];
  return (
    opening +
    paragraphs(
      facts.filter(Boolean).join("\n"),
      ...section("Summary", summary),
      ...section("Record", summary ? record?.replace(`\n${summary}\n`, "\n(the summary above)\n") : record),
      ...section("Notes from the application", notes),
    )
  );
}

function section(name: string, text: string | undefined): string[] {
  return text ? [`## ${name}`, fenced(text)] : [];
}
