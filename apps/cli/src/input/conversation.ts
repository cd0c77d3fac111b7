import { isCompactionError, type Provider } from "@contextfold/core";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import { FORMATS, type FormatName } from "../formats.ts";
import { decode } from "./decode.ts";
import { detectFormat } from "./detect.ts";
import { checkMemory } from "./limits.ts";
import { parse } from "./parse.ts";
import { placeOfItem } from "./place.ts";
import { findShape, type Shape } from "./shape.ts";
import type { Source } from "./source.ts";

export interface Conversation {
  name: string;
  shape: Shape["kind"];
  /** For JSON Lines, the line of each item. */
  lines: readonly number[] | undefined;
  provider: Provider<object, unknown>;
  /** The body as it was given, or one made to hold bare items. */
  request: object;
  model: string | undefined;
  itemCount: number;
}

export async function readConversation(
  source: Source,
  chosen: FormatName | undefined,
): Promise<Conversation> {
  const { name } = source;
  try {
    const shape = findShape(parse(decode(await source.read())));
    const format = FORMATS[detectFormat(shape, chosen)];
    const provider = format.provider();
    const request = shape.kind === "body" ? shape.body : { [format.list]: shape.items };
    const { model, items } = provider.format.read(request);
    checkMemory(items.length);
    const lines = shape.kind === "lines" ? shape.lines : undefined;
    return { name, shape: shape.kind, lines, provider, request, model, itemCount: items.length };
  } catch (error) {
    throw new Failure(`${name}: ${reasonOf(error)}`);
  }
}

/** Throws what the compactor threw, with the file, the line and the exit code that it cannot know. */
export function explain(error: unknown, { name, lines }: Conversation): never {
  if (error instanceof Failure) throw error;
  if (isCompactionError(error, "store-failed")) throw new Failure(reasonOf(error));
  const reason = reasonOf(error).replace(/^Item (\d+)/, (_, index: string) =>
    placeOfItem(Number(index), lines),
  );
  if (isCompactionError(error, "cannot-fit"))
    throw new Failure(`${name}: cannot-fit: ${reason}`, EXIT.cannotFit);
  throw new Failure(`${name}: ${reason}`);
}
