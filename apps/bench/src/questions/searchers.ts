import { createCompactor } from "@contextfold/core";
import { openaiChat } from "@contextfold/openai";
import MiniSearch, { type Options } from "minisearch";
import { stemmer } from "stemmer";
import { countTokens } from "../judge/tokens.ts";

/** Takes the turns of a chat, and returns a function that answers a query with its first page. */
export type Searcher = (turns: readonly string[], window: number) => (query: string) => Promise<string>;

/** The share of the window that a page of recall may take. */
const PAGE_SHARE = 1 / 16;

const roleOf = (turn: number): "user" | "assistant" => (turn % 2 === 0 ? "user" : "assistant");

function chatOf(turns: readonly string[]) {
  return { model: "m", messages: turns.map((content, turn) => ({ role: roleOf(turn), content })) };
}

const recall: Searcher = (turns, window) => {
  const compactor = createCompactor({ provider: openaiChat(), window });
  const request = chatOf(turns);
  return (query) => compactor.recall(request, { query });
};

/** Its page has recall's headings and no opening sentences. A turn that does not fit is passed over for the next. */
function miniSearch(options: Pick<Options, "processTerm">): Searcher {
  return (turns, window) => {
    const index = new MiniSearch({ fields: ["text"], ...options });
    index.addAll(turns.map((text, id) => ({ id, text })));
    return async (query) => {
      let page = "";
      let left = PAGE_SHARE * window;
      for (const { id } of index.search(query)) {
        const section = `\n§ #${id} ${roleOf(id)}\n${turns[id]}`;
        if (countTokens(section) > left) continue;
        page += section;
        left -= countTokens(section);
      }
      return page;
    };
  };
}

const STOP_WORDS = new Set(
  `a about an and are as at be but by can did do does for from had has have he her his how i if in into is it its me my no
  not of on or our s she so such that the their then there these they this to was we were what when where which who why
  will with you your discuss discussed discussing discussion said say summarize talk talking think`.split(
    /\s+/,
  ),
);

export const SEARCHERS: Record<string, Searcher> = {
  contextfold: recall,
  MiniSearch: miniSearch({}),
  "MiniSearch with stems and stop words": miniSearch({
    processTerm: (term) => (STOP_WORDS.has(term.toLowerCase()) ? null : stemmer(term)),
  }),
};

/** Asks each question as the user's next message. Gives the passages that were added, and the rest of the view. */
export function autoRecaller(
  turns: readonly string[],
  window: number,
): (question: string) => Promise<{ passages: string; rest: string }> {
  const compactor = createCompactor({ provider: openaiChat(), window, summarizer: false, autoRecall: true });
  const history = turns.length % 2 === 0 ? turns : [...turns, "Go on."];
  return async (question) => {
    const { request } = await compactor.prepare(chatOf([...history, question]));
    const { passages = [], rest = [] } = Object.groupBy(
      request.messages.slice(0, -1).map(({ content }) => content),
      (text) => (text.startsWith("<recalled-passages") ? "passages" : "rest"),
    );
    return { passages: passages.join("\n"), rest: rest.join("\n") };
  };
}
