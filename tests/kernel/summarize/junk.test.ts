import { describe, expect, it } from "vitest";
import { chatSteps, requestOf, setUp, TASK } from "../../support/conversation.ts";
import { messages } from "../../support/dialects/index.ts";

const NOTES = `- Goal: move the billing jobs from cron to the jobs-eu queue.
- Current state: invoice and reminder are moved. The export job fails with ECONNRESET.
- Constraints: the user does not want the refunds table touched.
- Solved problems: the worker rounded half to even, so src/round.ts now rounds up.`;

const request = requestOf(messages, [...chatSteps(12), { user: TASK }]);

/** The summary that is kept of an answer, or else the reason for refusing it. */
async function outcomeOf(answer, writer = "model") {
  const write = ({ prompt }) => (typeof answer === "function" ? answer(prompt) : answer);
  const options =
    writer === "model"
      ? { provider: { ...messages.provider(), summarize: async (asked) => ({ text: write(asked) }) } }
      : { summarizer: async (asked) => write(asked) };
  return setUp(messages, options)
    .compactor.compact(request)
    .then(
      ({ report }) => report.compaction.summary,
      ({ message }) => message,
    );
}

const list = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join("\n");
const between = (prompt, start, length) => prompt.slice(prompt.indexOf(start)).slice(0, length);

describe.each(["model", "function"])("from a %s", (writer) => {
  it.each([
    `${NOTES}<|im_end|>`,
    `${NOTES} <|eot_id|>\n`,
    `${NOTES}\n<end_of_turn>`,
    `${NOTES}</s>`,
    `${NOTES}<｜end▁of▁sentence｜>`,
    `<|im_start|>assistant\n${NOTES}<|im_end|>\n<|im_start|>user\nThanks!<|im_end|>`,
    `<|start_header_id|>assistant<|end_header_id|>\n\n${NOTES}`,
    `<|channel|>analysis<|message|>They want notes.<|end|><|start|>assistant<|channel|>final<|message|>${NOTES}<|return|>`,
    `analysisThey want notes.assistantfinal${NOTES}`,
    `[THINK]They want notes.[/THINK]${NOTES}`,
    `◁think▷They want notes.◁/think▷${NOTES}`,
    `<seed:think>They want \`notes.</seed:think>${NOTES}`,
    `<|channel>thought\nThey want notes.<channel|>${NOTES}`,
  ])("takes the notes out of %j", async (answer) => {
    expect(await outcomeOf(answer, writer)).toBe(NOTES);
  });

  it.each([
    ["<|channel|>analysis<|message|>They want notes.<|end|>", "empty"],
    ["<|im_end|><|im_end|>", "empty"],
    ["[THINK]They want", "empty"],
    ["[object Object]", "not text"],
    ["[object Object][object Object]Goal: ship", "not text"],
    ["undefinedundefinedundefinedGoal: ship", "not text"],
    ['{"name": "read", "arguments": {"path": "a.ts"}}', "called a tool"],
    ['```json\n[{"type": "tool_use", "id": "1", "name": "read", "input": {}}]\n```', "called a tool"],
    ['<｜｜DSML｜｜tool_calls>\n<｜｜DSML｜｜invoke name="read">', "called a tool"],
    ["<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>read", "called a tool"],
    ['<|python_tag|>read(path="a.ts")', "called a tool"],
    ["<function=read>\n<parameter=path>a.ts</parameter>", "called a tool"],
  ])("refuses %j", async (answer, reason) => {
    expect(await outcomeOf(answer, writer)).toMatch(new RegExp(`^No summary: .*${reason}`));
  });
});

const DERAILED = [
  ["a line over and over", "The user wants the export fixed.\n".repeat(12), "repeated itself"],
  ["a numbered loop", list(20, (number) => `${number}. Check the export job.`), "repeated itself"],
  ["a phrase that takes over", `${NOTES} It was ${"and then it was ".repeat(30)}`, "repeated itself"],
  [
    "a cycle of similar lines",
    `${list(3, (job) => `The assistant has now moved job ${job}.`)}\n`.repeat(6),
    "repeated",
  ],
  ["a word", "the ".repeat(15), "repeated itself"],
  ["a character", `Goal: ${"a".repeat(80)}`, "repeated itself"],
  ["a Chinese loop", "用户想要迁移任务，".repeat(20), "repeated itself"],
  ["a run of symbols", `Goal: ship${"!".repeat(200)}`, "garbled"],
  ["undecodable bytes", "Go\ufffd\ufffdal: sh\ufffd\ufffd\ufffdp", "garbled"],
  ["pieces of unrelated words", "orderвер 的дом ctxالم startний 구조ени valор итеget tableпри", "garbled"],
  ["random letters", "xkqzv wrtpl mnbvc qzxsw plkjh gfdsz trwqp vbnmk zxcvb lkjhg", "garbled"],
  ["the instructions", (prompt) => prompt.slice(0, 700), "repeated its prompt"],
  ["the last instructions", (prompt) => between(prompt, "In the material above", 999), "repeated its prompt"],
  ["the transcript", (prompt) => between(prompt, "§ user", 2000), "repeated its prompt"],
  ["the transcript in its tags", (prompt) => between(prompt, "<summary-input>", 200), "repeated its prompt"],
  ["an invented turn", "§ user\nAny news?\n§ assistant\nNot so far.", "repeated its prompt"],
  ["empty headings", "## Goal\n\n## Current state\n\n## Decisions\n", "empty"],
  [
    "headings with placeholders",
    "- **Goal:** N/A\n- **Constraints:** none\n- **Open questions:** ...",
    "empty",
  ],
  ["an acknowledgement", "Okay, understood.", "answered instead"],
  ["a request for the text", "Sure, please provide the text you would like summarized.", "answered instead"],
  ["a complaint", "I don't see any conversation here. Paste it and I will start.", "answered instead"],
  ["only a preface", "Sure! Here are the notes:", "answered instead"],
  ["an offer", "Hello! How can I help you today?", "answered instead"],
  ["the assistant's next step", "Let me look at the export job. I'll run the tests.", "answered instead"],
  ["an announced call", 'The file comes next.\n<tool_call>{"name":"read"}</tool_call>', "called a tool"],
  ["an announced call in JSON", 'Reading it now.\n{"name":"read","parameters":{}}', "answered instead"],
];

describe("a model's reply", () => {
  it.each(DERAILED)("is refused if it is %s", async (_name, answer, reason) => {
    expect(await outcomeOf(answer)).toMatch(new RegExp(`^No summary: .*${reason}`));
  });

  it.each([
    `${NOTES}\n<tool_call>{"name":"read"}</tool_call>`,
    `<summary-input>\n${NOTES}\n</summary-input>`,
    `§ notes on one stretch of the conversation\n${NOTES}`,
  ])("loses what is around the notes in %j", async (answer) => {
    expect(await outcomeOf(answer)).toBe(NOTES);
  });

  it.each([
    "Notes.",
    "Goal: ship.\nOpen questions: none",
    "Sure, here are the notes:\n- The export is open.",
    "User: wants the jobs moved.\nAssistant: has moved two of them.",
    "The assistant asked the user to please provide the text of the contract.",
    "Okay was the user's answer to the plan.",
    "§ 12 of the lease sets the rent.\n§ 14 allows pets.",
    `| Job | State |\n|${"-".repeat(120)}|${"-".repeat(120)}|\n${list(25, (job) => `| job ${job} | moved to the queue, and tested |`)}`,
    list(30, (file) => `- packages/billing/src/jobs/part${file}.ts: read, not changed`),
    list(8, (file) => `src/part${file}.ts\n  - read and left without any changes`),
    `${NOTES}\nThe log ends with:\n${"retrying in 5 s\n".repeat(5)}Then it stops.`,
    "The fix:\n```js\nif (a) {\n  if (b) {\n    if (c) {\n      run([[], {}]);\n    }\n  }\n}\n```",
    "The template is:\n```\n<|im_start|>user\n<think>\n<tool_call>{}</tool_call><|im_end|>\n```\nIt works.",
    "The stop token is <|im_end|>\n- <|eot_id|> is not used, nor is `</s>`. [THINK] opens reasoning.",
    "The page showed [object Object] and a \ufffd for each name. The parser drops <tool_call> tags.",
    "The price was <s>40</s> 30 euros.",
    `${NOTES}\n- It sets eos_token=<|im_end|> and no pad token.\n- Ship on Friday.`,
    "- 决定：结束符使用<|im_end|>，显示前去掉<think>标签。\n- 已解决：缺少</think>标签。\n- 周五发布。",
    `${NOTES}\n- The prompt wraps reasoning in <thinking>...</thinking> and strips **<think>** blocks.\n- Ship it.`,
    `${NOTES}\n- The template:\n  \`\`\`\n  <|im_start|>user\n  {prompt}<|im_end|>\n  \`\`\`\n- Ship it.`,
    `${NOTES}\n- The error was KeyError:<function load at 0x7f>.\n- Ship it.`,
    `${NOTES}\n- The page showed [object Object],[object Object] and "nullnullnull".`,
    `${NOTES}\n- The grid:\n\`\`\`\n${"0 0 0 0 0 0 0 0 0\n".repeat(20)}\`\`\``,
    `analysisService.ts now caches its results.\n${NOTES}`,
    '{"goal": "move the jobs", "name": "billing", "open": ["export"]}',
    "目标：把billing任务迁移到jobs-eu队列。导出任务因ECONNRESET失败。",
    "Цель: перенести задачи в очередь jobs-eu. Экспорт падает с ECONNRESET, API-ключ не менялся.",
    "الهدف: نقل المهام إلى jobs-eu. فشل التصدير.",
    "लक्ष्य: बिलिंग के काम को नई कतार में ले जाना। निर्यात अभी बाकी है।",
    "Ziel: Rechnungsläufe umstellen. Der Export schlägt fehl, sonst ist nichts offen.",
  ])("is kept whole if it is %j", async (answer) => {
    expect(await outcomeOf(answer)).toBe(answer);
  });
});

describe("what SmolLM2-1.7B wrote", () => {
  it("is refused if it only says that there was a conversation", async () => {
    expect(await outcomeOf("The assistant has finished the conversation.")).toMatch(/^No summary: .*empty/);
  });

  it("is stopped soon after it has begun to loop", async () => {
    let linesPerToken = 0;
    const summarize = async ({ onText, signal, maxTokens }) => {
      for (; !signal.aborted; linesPerToken += 1 / maxTokens)
        onText("The assistant will carry on from here.\n\n");
      return { text: NOTES };
    };
    const { compactor } = setUp(messages, { provider: { ...messages.provider(), summarize } });
    await expect(compactor.compact(request)).rejects.toThrow("repeated itself");
    expect(linesPerToken).toBeLessThan(0.5);
  });

  it("loses the headings that repeat another's sentence", async () => {
    const line = (heading) => `${heading}: The user is aware of the list of pitches.`;
    const answer = [
      line("Current state"),
      line("Files and paths"),
      "Decisions: None.",
      line("Remaining work"),
    ];
    expect(await outcomeOf(answer.join("\n\n"))).toBe(`${answer[0]}\n\n${answer[2]}`);
  });
});

it.each([
  ["a word", "OK"],
  ["filler, as a stand-in for a model does", "The jobs were moved. ".repeat(20)],
  ["a piece of the prompt", (prompt) => between(prompt, "§ user", 400)],
])("a caller's own function may return %s", async (_name, answer) => {
  expect(await outcomeOf(answer, "function")).not.toMatch(/^No summary/);
});

it.each([
  ["our instructions", (prompt) => prompt.slice(0, 600)],
  ["a request for the material", "Sure! Please provide the conversation."],
])("a caller's own function may not return %s either", async (_name, answer) => {
  expect(await outcomeOf(answer, "function")).toMatch(/^No summary/);
});

it.each([
  "Es tut mir leid, aber ich kann dabei nicht helfen.",
  "Извините, я не могу помочь с этим запросом.",
  "你好，这个问题我暂时无法回答，让我们换个话题再聊聊吧。",
  "unsafe\nS6",
  "The server is busy. Please try again later.",
  "Credit balance is too low",
  "⚠️ **Error:** upstream timed out",
  "(no content)",
])("what a service says in place of the model is no summary: %j", async (answer) => {
  expect(await outcomeOf(answer)).toMatch(/^No summary/);
});
