import { isRecord, parseStructure } from "../util/values.ts";

/** What the model asks for. At least one of `item` and `query` is set. */
export interface Question {
  item: number | undefined;
  query: string | undefined;
  offset: number;
}

const MAX_QUERY = 500;
const REFERENCE = /^(?:item\s*)?#?(\d{1,9})$/i;

/** Reads a call's arguments. A mistake is returned as text, so that the model can correct it. */
export function readQuestion(input: unknown, items: number): Question | { mistake: string } {
  const fields = typeof input === "string" ? parseStructure(input) : input;
  if (!isRecord(fields)) return { mistake: "The arguments must be an object with an item or a query." };
  const [reference, query, position] = [fields.item, fields.query, fields.offset].map(asText);

  if (!reference && !query) return { mistake: "Give an item to read, or a query to search for." };
  if (query && query.length > MAX_QUERY)
    return { mistake: `The query must have at most ${MAX_QUERY} characters.` };
  const item = reference ? Number(REFERENCE.exec(reference)?.[1]) : undefined;
  if (item !== undefined && !(item < items))
    return { mistake: `There is no such item. Give one number below ${items}, or only a query.` };
  const offset = Number(position ?? 0);
  if (!Number.isSafeInteger(offset) || offset < 0)
    return { mistake: "The offset must be a whole number of at least 0." };
  return { item, query, offset };
}

/** Models leave a field out, or send `null` or blank text for it. */
function asText(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  return (typeof value === "object" ? JSON.stringify(value) : String(value)).trim() || undefined;
}
