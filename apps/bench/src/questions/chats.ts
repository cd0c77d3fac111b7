import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readHalves } from "../retention/halves.ts";

/** A conversation of short turns, and questions about it. */
export interface Chat {
  turns: string[];
  /** `answers` are the indexes of the turns that were labelled as the answer. */
  questions: { text: string; answers: ReadonlySet<number> }[];
}

export interface ChatSet {
  name: string;
  chats: Chat[];
  isMeetings: boolean;
  /** Messages that none of the chats has anything to say about. */
  unrelated: string[];
}

interface Meeting {
  meeting_transcripts: { speaker: string; content: string }[];
  specific_query_list: { query: string; relevant_text_span: [string, string][] }[];
}

const UNRELATED_EVERY = 12;

/** The meetings, if the data folder has them, and the casual chat. Tune on the first half of the meetings only. */
export function readChatSets(data: string | undefined): ChatSet[] {
  const smallTalk = readHalves().flatMap((half) => half.smallTalk);
  const isUnrelated = (index: number): boolean => index % UNRELATED_EVERY === 0;
  const unrelated = smallTalk.filter((_, index) => isUnrelated(index));
  const filler = smallTalk.filter((_, index) => !isUnrelated(index));
  const casual = { name: "Casual chat", chats: [readCasualChat(filler)], isMeetings: false, unrelated };
  const file = data && join(data, "meetings", "qmsum-val.jsonl");
  if (!file || !existsSync(file)) return [casual];
  const meetings = readFileSync(file, "utf8").trim().split("\n").map(toChat);
  const halves = ["tuning", "held-out"].map((half, parity) => ({
    name: `Meetings, ${half} half`,
    chats: meetings.filter((_, index) => index % 2 === parity),
    isMeetings: true,
    unrelated,
  }));
  return [...halves, casual];
}

function toChat(line: string): Chat {
  const meeting: Meeting = JSON.parse(line);
  const turns = meeting.meeting_transcripts.map(({ speaker, content }) => `${speaker}: ${content}`);
  const questions = meeting.specific_query_list.map(({ query, relevant_text_span: spans }) => ({
    text: query,
    answers: new Set(
      [...turns.keys()].filter((turn) =>
        spans.some(([first, last]) => turn >= Number(first) && turn <= Number(last)),
      ),
    ),
  }));
  return { turns, questions };
}

/**
 * A model wrote and labelled this chat. Each line is a turn, followed by the questions that it answers. Small talk is
 * put between its subjects.
 */
function readCasualChat(smallTalk: string[]): Chat {
  const subjects = readFileSync(new URL("chat.txt", import.meta.url), "utf8")
    .trim()
    .split(/(?:\r?\n){2}/);
  const gap = 2 * Math.floor(smallTalk.length / subjects.length / 2);
  const chat: Chat = { turns: [], questions: [] };
  for (const subject of subjects) {
    for (const line of subject.split(/\r?\n/)) {
      const [turn = "", ...questions] = line.split(" | ");
      for (const text of questions) chat.questions.push({ text, answers: new Set([chat.turns.length]) });
      chat.turns.push(turn);
    }
    chat.turns.push(...smallTalk.splice(0, gap));
  }
  return chat;
}
