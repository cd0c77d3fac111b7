import { asString, isRecord, parseStructure, type StreamReader, valueAt } from "@contextfold/core/adapter";
import { isContent, type Wire } from "./input.ts";

const OPENING: readonly unknown[] = ["interaction.created", "interaction.status_update"];

/** An interaction as far as it has streamed. */
interface Collected extends Wire {
  steps: unknown[];
  /** The steps that have yet to stop, by their index, which starts over when a reply is continued. */
  open: Map<unknown, OpenStep>;
}

interface OpenStep {
  step: Wire;
  /** A call's arguments so far. */
  json: string;
}

export const stream: StreamReader = {
  isOpening: (event) => OPENING.includes(valueAt(event, "event_type")),

  collect(reply, event) {
    const collected = (reply ?? { steps: [], open: new Map() }) as Collected;
    if (!isRecord(event)) return collected;
    const { event_type, index, interaction, step, delta } = event;
    const open = collected.open.get(index);
    if (event_type === "error") collected.error = event.error ?? event;
    else if (isRecord(interaction)) {
      const { steps, ...fields } = interaction;
      Object.assign(collected, fields);
      if (event_type === "interaction.completed" && collected.steps.length === 0 && Array.isArray(steps))
        collected.steps = structuredClone(steps);
    } else if (event_type === "step.start" && isRecord(step)) {
      // The step is copied, because the caller gets the same event objects and may change them.
      const copy = structuredClone(step);
      collected.steps.push(copy);
      collected.open.set(index, { step: copy, json: "" });
    } else if (open && isRecord(delta)) addDelta(open, structuredClone(delta));
    else if (open && event_type === "step.stop") {
      if (open.json) open.step.arguments = parseStructure(open.json);
      collected.open.delete(index);
    }
    return collected;
  },
};

function addDelta(open: OpenStep, delta: Wire): void {
  const { step } = open;
  const { type, ...fields } = delta;
  if (type === "arguments_delta") open.json += asString(delta.arguments) ?? "";
  else if (type === "thought_summary") step.summary = withContent(step.summary, delta.content);
  else if (isContent(delta)) step.content = withContent(step.content, delta);
  else if (type === "thought_signature" || type === step.type) Object.assign(step, fields);
}

function withContent(list: unknown, content: unknown): unknown[] {
  const contents: unknown[] = Array.isArray(list) ? list : [];
  const last = contents.at(-1);
  if (isRecord(last) && last.type === "text" && valueAt(content, "type") === "text")
    last.text = `${last.text ?? ""}${valueAt(content, "text") ?? ""}`;
  else if (content) contents.push(content);
  return contents;
}
