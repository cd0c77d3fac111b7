import { type Message, partsOf } from "../transcripts/message.ts";

const RUN = /[\w./@-]{6,}/g;
const MAX_LENGTH = 200;
/** A digit, a slash, an underscore, an inner dot or an inner capital. */
const MARK = /[\d/_]|\w\.\w|[a-z][A-Z]/;

/** The paths, ids and symbols in the arguments of a message's calls. */
export function literalsUsedBy(message: Message): string[] {
  const values = partsOf(message, "call").flatMap(({ input }) => valuesIn(input));
  const runs = values.flatMap((value) => value.match(RUN) ?? []);
  return [...new Set(runs)].filter((run) => run.length <= MAX_LENGTH && MARK.test(run));
}

/** All that a model can read in a message. Arguments are taken as values, free of JSON's escapes. */
export function readableText({ parts }: Message): string {
  return parts.flatMap((part) => (part.type === "call" ? valuesIn(part.input) : part.text)).join("\n");
}

function valuesIn(value: unknown): string[] {
  return typeof value === "object" && value !== null
    ? Object.values(value).flatMap(valuesIn)
    : [String(value)];
}
