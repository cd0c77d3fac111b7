import { createCompactor } from "@contextfold/core";
import type { Call, Dialect, Step } from "./dialects/index.ts";
import { prose } from "./text.ts";

export const TASK = "Move the billing jobs to the new queue, and never touch the audit tables.";

/** A call whose result is marked at both ends. */
export function call(name: string | number, tokens = 300, fill = prose): Call {
  const seed =
    [...String(name)].reduce((hash, character) => hash * 31 + character.charCodeAt(0), 7) % 2 ** 31;
  return {
    id: `call_${name}`,
    name: "read",
    args: { path: `src/part${name}.ts` },
    result: `«start ${name}» ${fill(tokens, seed)} «end ${name}»`,
  };
}

export function toolSteps(count: number, tokens = 300, first = 0): Step[] {
  return Array.from({ length: count }, (_, index) => ({ calls: [call(first + index, tokens)] }));
}

/** Finished turns of plain chat. */
export function chatSteps(count: number, tokens = 300, first = 0): Step[] {
  return Array.from({ length: count }, (_, index) => [
    { user: `Question ${first + index}?` },
    { say: `${prose(tokens, first + index)} «answer ${first + index}»` },
  ]).flat();
}

export function render(dialect: Dialect, steps: Step[]) {
  return steps.flatMap((step) => dialect.render(step));
}

export function requestOf(dialect: Dialect, steps: Step[], options?: Parameters<Dialect["request"]>[1]) {
  return dialect.request(render(dialect, steps), options);
}

/** The task, followed by a tool loop of about 330 tokens a step. */
export function toolLoop(dialect: Dialect, steps: number) {
  return requestOf(dialect, [{ user: TASK }, ...toolSteps(steps)]);
}

/** Finished turns of plain chat, followed by the task. */
export function longChat(dialect: Dialect, turns: number, maxOutput = 100) {
  return requestOf(dialect, [...chatSteps(turns), { user: TASK }], { maxOutput });
}

/** A compactor with a window of 8,000, and the events that it emits. */
export function setUp(dialect: Dialect, options = {}) {
  const events = [];
  const compactor = createCompactor({
    provider: dialect.provider(),
    window: 8000,
    onEvent: (event) => events.push(event),
    ...options,
  });
  return { compactor, events, ofType: (type: string) => events.filter((event) => event.type === type) };
}

/** A summarizer that answers as told, and keeps its prompts. */
export function recorder(
  answer: (prompt: string, request) => unknown = () => "Goal: move the billing jobs.",
) {
  const prompts: string[] = [];
  const summarizer = async (request) => {
    prompts.push(request.prompt);
    return answer(request.prompt, request);
  };
  return { summarizer, prompts };
}

/** Every string in a value, one a line. */
export function textOf(value): string {
  if (typeof value === "string") return value;
  return typeof value === "object" && value !== null ? Object.values(value).map(textOf).join("\n") : "";
}

export function recordOf(dialect: Dialect, request): string | undefined {
  return dialect.userTexts(dialect.items(request)).find((text) => text.startsWith("<conversation-record"));
}

export function occurrences(value, text: string): number {
  return textOf(value).split(text).length - 1;
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}
