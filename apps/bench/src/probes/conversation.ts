import { viewTokens } from "../judge/tokens.ts";
import { Random } from "../support/random.ts";
import { type Message, say } from "../transcripts/message.ts";
import { type Kind, PLANTS, type Plant, REMARKS, TALK, TRADES } from "./plants.ts";

export interface Probe {
  kind: Kind;
  question: string;
  answer: string;
  /** The values that it could have been. */
  wrong: readonly string[];
}

export interface Conversation {
  messages: Message[];
  probes: Probe[];
}

const OPENING = [
  say(
    "system",
    "You help to organise events. Answer in one short sentence, from what the conversation says.",
  ),
  say("user", "I'm organising our town's summer festival, and I'd like your help with it."),
  say("assistant", "Gladly. Tell me what comes up, and I will help you keep track."),
];

/** A conversation of at least this many tokens, with the plants at random places in it. */
export function generateConversation(seed: number, tokens: number): Conversation {
  const random = new Random(seed);
  let calls = 0;
  const turn = ({ user, lookUp, reply }: Pick<Plant, "user" | "lookUp" | "reply">, value = ""): Message[] => {
    const fill = (text: string): string => text.replace("$", value);
    const id = `call${String(calls++).padStart(5, "0")}`;
    const round: Message[] = lookUp
      ? [
          { role: "assistant", parts: [{ type: "call", id, name: "look_up", input: { query: lookUp[0] } }] },
          { role: "tool", parts: [{ type: "result", id, text: fill(lookUp[1]) }] },
        ]
      : [];
    return [say("user", fill(user)), ...round, say("assistant", fill(reply))];
  };

  const drawn = PLANTS.map((plant) => {
    const [answer = "", ...wrong] = random.shuffle(plant.values);
    return { plant, answer, wrong, messages: turn(plant, answer) };
  });
  const turns = drawn.map(({ messages }) => messages);
  const talk = random.shuffle(TALK);
  for (let size = viewTokens("", [...OPENING, ...turns.flat()]); size < tokens; ) {
    const [user, reply] = (turns.length % 2 === 0 && talk.pop()) || [];
    const filler = turn(user && reply ? { user, reply } : stallEnquiry(random));
    turns.push(filler);
    size += viewTokens("", filler);
  }

  const shuffled = random.shuffle(turns);
  for (const { plant, wrong, messages } of drawn) {
    if (!plant.outdated) continue;
    const place = random.below(shuffled.indexOf(messages) + 1);
    shuffled.splice(place, 0, turn({ user: plant.outdated, reply: "Noted." }, wrong[0]));
  }
  return {
    messages: [...OPENING, ...shuffled.flat()],
    probes: drawn.map(({ plant: { kind, question }, answer, wrong }) => ({ kind, question, answer, wrong })),
  };
}

function stallEnquiry(random: Random): Pick<Plant, "user" | "lookUp" | "reply"> {
  const stall = `${random.pick(TRADES)} stall`;
  const remarks = random.shuffle(REMARKS).slice(0, 6);
  return {
    user: `Someone asked about the ${stall}. What do we know?`,
    lookUp: [stall, `The ${stall} has pitch ${1 + random.below(60)}. ${remarks.join(" ")}`],
    reply: `The ${stall} has a pitch. ${remarks[0]}`,
  };
}
