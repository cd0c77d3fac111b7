import { type Message, partsOf } from "../transcripts/message.ts";

/** Names each result that does not follow its call, and each call that its result does not follow. */
export function brokenPairs(messages: readonly Message[]): string[] {
  const broken: string[] = [];
  let waiting: string[] = [];
  const endRound = (): void => {
    for (const id of waiting) broken.push(`call ${id}`);
  };
  for (const message of messages) {
    for (const { id } of partsOf(message, "result")) {
      if (waiting.includes(id)) waiting.splice(waiting.indexOf(id), 1);
      else broken.push(`result ${id}`);
    }
    if (message.role === "tool") continue;
    endRound();
    waiting = partsOf(message, "call").map(({ id }) => id);
  }
  endRound();
  return broken;
}
