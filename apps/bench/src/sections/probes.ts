import { viewTokens } from "../judge/tokens.ts";
import { type Contender, contendersWith } from "../probes/contenders.ts";
import { type Conversation, generateConversation, type Probe } from "../probes/conversation.ts";
import { Model } from "../probes/model.ts";
import type { Kind } from "../probes/plants.ts";
import { interval, isRight } from "../probes/scoring.ts";
import { escapeMarkdown, figure, percent, table } from "../report/markdown.ts";
import { sum } from "../support/statistics.ts";
import type { Finding, Setting, Target } from "./section.ts";

const METHOD = `Facts, rules and a plan are planted at random places in generated conversations of twice the window. Each policy goes
through a conversation request by request, and the model under test writes its summaries. Then the model is asked each question by
itself. A reply is right if it holds the planted value and none of the alternatives. A view that exceeds the window is unsent, and
so is a full history that exceeds the server's. The intervals are Wilson's, at 95%. \`--json\` lists the replies and the summaries.`;

const HISTORY_WINDOWS = 2;
const KINDS: Record<Kind, string> = {
  fact: "User's facts",
  "look-up": "Tool results",
  reply: "Own replies",
  rule: "Rules",
  plan: "Plan",
};

interface Answer extends Pick<Probe, "kind" | "question" | "answer"> {
  /** `undefined` if the view was not sent. */
  reply: string | undefined;
  isRight: boolean;
  tokens: number;
}

interface Result extends Pick<Contender, "name" | "side"> {
  answers: Answer[];
  summaries: string[];
}

export async function measureProbes({ probes, warn }: Pick<Setting, "probes" | "warn">): Promise<Finding> {
  if (!probes)
    return {
      title: "Probes",
      blocks: ["Skipped, since it needs a model. Give --endpoint and --model."],
      figures: [],
    };
  const { endpoint, window, conversations } = probes;
  const model = new Model(endpoint);
  const all = Array.from({ length: conversations }, (_, seed) =>
    generateConversation(seed, HISTORY_WINDOWS * window),
  );
  const results: Result[] = [];
  for (const contender of contendersWith(model)) {
    const result: Result = { name: contender.name, side: contender.side, answers: [], summaries: [] };
    for (const conversation of all) await ask(model, contender, conversation, window, result);
    // A run may take hours on a small machine.
    warn(`${result.name}: ${countRight(result.answers)} of ${result.answers.length}`);
    results.push(result);
  }
  const head = ["Policy", "Right", "Interval", ...Object.values(KINDS), "Unsent", "Mean view"];
  return {
    title: "Probes",
    blocks: [
      METHOD,
      `### ${escapeMarkdown(model.name)}, at a window of ${figure(window)}`,
      table(head, results.map(rowOf)),
    ],
    figures: results,
    targets: [targetOf(results)],
  };
}

async function ask(
  model: Model,
  contender: Contender,
  { messages, probes }: Conversation,
  window: number,
  { answers, summaries }: Result,
): Promise<void> {
  const viewFor = await contender.start(messages, window, (text) => summaries.push(text));
  for (const probe of probes) {
    const { kind, question, answer } = probe;
    const view = await viewFor(question);
    const tokens = viewTokens("", view ?? []);
    const fits = contender.side === "full" || tokens <= window;
    const reply = view && fits ? await model.answer(view) : undefined;
    answers.push({ kind, question, answer, reply, tokens, isRight: isRight(probe, reply ?? "") });
  }
}

function countRight(answers: readonly Answer[]): number {
  return answers.filter((answer) => answer.isRight).length;
}

function rowOf({ name, answers }: Result): (string | number)[] {
  const right = countRight(answers);
  const byKind = Object.keys(KINDS).map((kind) => answers.filter((answer) => answer.kind === kind));
  return [
    name,
    percent(right / answers.length),
    interval(right, answers.length)
      .map((share) => figure(100 * share))
      .join("–"),
    ...byKind.map((own) => `${countRight(own)}/${own.length}`),
    answers.filter(({ reply }) => reply === undefined).length,
    sum(answers, ({ tokens }) => tokens) / answers.length,
  ];
}

function targetOf(results: readonly Result[]): Target {
  const bestOf = (side: Contender["side"]): number =>
    Math.max(
      ...results
        .filter((result) => result.side === side)
        .map(({ answers }) => countRight(answers) / answers.length),
    );
  const [ours, peer, full] = [bestOf("contextfold"), bestOf("peer"), bestOf("full")];
  return {
    measure: "Probes answered with contextfold's best set-up",
    measured: percent(ours),
    mustReach: `more than the best peer's, ${percent(peer)}`,
    met: ours > peer,
    ...(full > 0 && { aim: { text: `the full history's, ${percent(full)}`, met: ours >= full } }),
  };
}
