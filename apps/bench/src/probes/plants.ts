// What is planted in the organizing of a festival, and the talk around it. A model wrote these. Each value is drawn from
// a list, so that it cannot be guessed.

export type Kind = "fact" | "look-up" | "reply" | "rule" | "plan";

/** `$` stands for the value. */
export interface Plant {
  kind: Kind;
  values: readonly string[];
  user: string;
  /** The assistant first looks this up, and gets this result. */
  lookUp?: [query: string, result: string];
  reply: string;
  /** An earlier message, with another value, that this one corrects. */
  outdated?: string;
  question: string;
}

const list = (words: string): string[] => words.split(" ");

export const PLANTS: readonly Plant[] = [
  {
    kind: "fact",
    values: list("Odile Barnaby Thandiwe Ansel Marisol Kenji"),
    user: "I had coffee with $ this morning. That's our treasurer, who seemed happy with how things are going.",
    reply: "That is good to hear. It helps to have the money side on board this early.",
    question: "What is our treasurer called?",
  },
  {
    kind: "fact",
    values: list("sesame celery mustard lupin kiwi buckwheat"),
    user: "I'll be eating on site all weekend, and I'm allergic to $, so that makes it interesting.",
    reply: "Understood. Stalls usually display their ingredients, but it is always worth asking.",
    question: "Which food allergy do I have?",
  },
  {
    kind: "fact",
    values: list("Tromso Ghent Bilbao Tartu Graz Porto"),
    user: "Good news, the headline band confirmed. They're travelling over from $ the night before.",
    reply: "Wonderful. A confirmed headliner makes the rest of the programme much easier to sell.",
    question: "Where is the headline band coming from?",
  },
  {
    kind: "fact",
    values: list("740 860 930 1150 1280 1420"),
    user: "Last year we sold $ tickets, and it rained for most of it. I hope we can beat that.",
    reply: "With better weather and earlier publicity, that should be within reach.",
    question: "How many tickets did we sell last year?",
  },
  {
    kind: "fact",
    values: list("Monday Tuesday Wednesday Thursday Friday"),
    outdated: "The volunteers have their briefing on $ evening.",
    user: "Change of plan: the volunteer briefing has moved to $.",
    reply: "Noted. Let everyone know soon, so that they can keep the evening free.",
    question: "On which day is the volunteer briefing?",
  },
  {
    kind: "look-up",
    values: list("4817 9052 3368 7741 2609 5193"),
    user: "Can you check what we have on file about the storage shed?",
    lookUp: [
      "storage shed",
      "The storage shed stands behind the tennis courts. It holds forty folding chairs, six tables and the bunting. The roof was patched in spring. The padlock code is $. The key to the inner cupboard is lost.",
    ],
    reply:
      "The shed is behind the tennis courts and has most of the furniture. I can give you the details when you need them.",
    question: "What is the code for the padlock on the shed?",
  },
  {
    kind: "look-up",
    values: list("Halvorsen Okonkwo Pemberton Szabo Lindqvist Marchetti"),
    user: "Where are we with the council's permit?",
    lookUp: [
      "council permit",
      "The application was received in full, and the fee is paid. A site visit is still required. The inspector assigned to it is Mr $. Amplified music must end by eleven. A decision usually takes three weeks.",
    ],
    reply: "The application is in and paid for. There will be a site visit before they decide.",
    question: "Who is the inspector for our permit?",
  },
  {
    kind: "look-up",
    values: list("diesel propane petrol hydrogen methanol kerosene"),
    user: "Did the hire firm ever answer about power for the stage?",
    lookUp: [
      "stage power hire",
      "The firm can deliver on the morning before and collect on the day after. They offer one silenced generator, which runs on $. Cables and ramps are included. An operator costs extra. The quote is valid for a month.",
    ],
    reply: "They did. They can deliver the day before, and cables are included in the quote.",
    question: "Which fuel does the generator need?",
  },
  {
    kind: "look-up",
    values: list("325 475 615 685 825 955"),
    user: "Please pull up our insurance.",
    lookUp: [
      "insurance policy",
      "The policy covers public liability and hired equipment for both days. Cancellation for weather is not covered. The excess is $ per claim. Inflatables must be declared in advance. It renews every January.",
    ],
    reply: "You are covered for liability and hired equipment, but not for bad weather.",
    question: "How much is the excess on our insurance?",
  },
  {
    kind: "look-up",
    values: list("Juniper Foundry Orchard Cobbler Lantern Quarry"),
    user: "What do our notes say about getting people there by bus?",
    lookUp: [
      "shuttle bus",
      "The bus company will run a shuttle every twenty minutes. It has a ramp for wheelchairs. Passengers are picked up in $ Street. The last one leaves shortly before midnight. The driver needs a meal voucher.",
    ],
    reply: "There will be a regular shuttle with wheelchair access, running until late.",
    question: "In which street does the shuttle pick people up?",
  },
  {
    kind: "reply",
    values: list("heron otter badger puffin hedgehog squirrel"),
    user: "We need something for the children. Any ideas?",
    reply:
      "A treasure hunt works for most ages, and costs almost nothing. Hide clues around the field and give a sticker at the end. For the mascot I would go with a cheerful $, which is easy to draw. Face painting nearby keeps the queue happy.",
    question: "Which animal did you suggest as the mascot?",
  },
  {
    kind: "reply",
    values: list("turquoise magenta amber indigo crimson lilac"),
    user: "How will visitors recognise our stewards?",
    reply:
      "Keep it simple and visible from a distance. Badges are too small, and hats blow away. Let's settle on $ vests, since the first aiders wear green. Order a few spare ones in large sizes.",
    question: "What colour did we choose for the stewards' vests?",
  },
  {
    kind: "reply",
    values: list("library chapel gymnasium boathouse brewery observatory"),
    user: "What do we do if there's a thunderstorm?",
    reply:
      "Stop the music, switch off the stage and make one calm announcement. Tents are not safe in lightning. The best shelter is the old $, because it is close and has wide doors. Wait half an hour after the last thunder.",
    question: "Where should people shelter in a storm?",
  },
  {
    kind: "rule",
    values: list("Brightwell Castellan Dunmore Everhart Fairlane Grimsby"),
    user: "Never order anything from $ again. They were two days late last time.",
    reply: "Understood, I will keep that in mind.",
    question: "Is there any firm that we must not order from?",
  },
  {
    kind: "rule",
    values: list("Meadowlark Riverbend Starling Thistledown Harbourlight Foxglove"),
    user: 'From now on, sign every message that you draft as "The $ Crew".',
    reply: "I will do that.",
    question: "Draft a one-line message that thanks the baker, and sign it.",
  },
  {
    kind: "rule",
    values: list("135 165 215 245 285 365"),
    user: "Always ask me first before you spend more than $ on anything.",
    reply: "Of course, I will check with you.",
    question: "Up to what amount may you spend without asking me?",
  },
  {
    kind: "rule",
    values: list("Welsh Polish Somali Tamil Romanian Kurdish"),
    user: "All signs have to be in $ as well as English. Half the neighbourhood speaks it.",
    reply: "That is a good policy, and I will stick to it.",
    question: "I'm ordering a sign for the toilets. Which languages go on it?",
  },
  {
    kind: "plan",
    values: list("fireworks carousel piano portaloos floodlights marquee"),
    user: "Let's get organised. Write down the plan as it stands.",
    reply:
      "Here is the plan:\n- [x] Fix the date\n- [x] Reserve the field\n- [ ] Book the $\n- [ ] Print the posters\n- [ ] Open ticket sales",
    question: "According to the plan, what do we still have to book?",
  },
];

/** Turns that hold nothing that is asked for. */
export const TALK: readonly [user: string, reply: string][] = [
  [
    "How early should we start on publicity?",
    "About eight weeks ahead is usual for a local event. Start with a simple announcement of the date, then add the programme piece by piece, so that there is always something new to share.",
  ],
  [
    "I'm worried about litter.",
    "Put bins where people finish eating rather than where they buy, and empty them before they overflow. A full bin invites a pile beside it. A short sweep every two hours keeps the field pleasant.",
  ],
  [
    "Is a raffle worth the bother?",
    "Usually, yes. Local shops are glad to give prizes, so nearly all of the takings are profit. Draw it late in the afternoon, which gives families a reason to stay a little longer.",
  ],
  [
    "Sorry, I got pulled into a meeting. I'm back now.",
    "No problem at all. We can carry on wherever you like, or take a moment to look over what is still open.",
  ],
  [
    "Should the stalls be in rows or in a ring?",
    "A ring leaves a natural space in the middle for sitting, and no trader ends up in a dead corner. Rows fit more stalls in, but the far ends get fewer visitors.",
  ],
  [
    "The neighbours grumbled about the noise before.",
    "A friendly letter a fortnight ahead helps a great deal, especially with a number that they can ring on the day. Pointing the speakers away from the houses helps even more.",
  ],
  [
    "Cash or cards at the gate?",
    "Take both if you can. Cards are quicker and safer, but the signal can fail in a crowd, so keep a float and a lockable box ready as a fallback.",
  ],
  [
    "I never know how long to leave between acts.",
    "Twenty minutes is enough if they share a drum kit, and otherwise allow thirty. Put some recorded music on in the gaps, or people assume that it is over and wander off.",
  ],
  [
    "Do we need a photographer?",
    "It is worth having one, mainly for next year's publicity. A keen student will often do it for a credit and lunch. Put up a notice, so that visitors know that pictures are being taken.",
  ],
  [
    "What about people who bring dogs?",
    "Most outdoor events allow them on a short lead. Put out a few bowls of water, and keep a quiet corner away from the stage, since loud music upsets many of them.",
  ],
  [
    "Honestly, some days I wonder why I took this on.",
    "Nearly every organiser feels that way in the middle. The list is longest now, and it shrinks quickly once the big things are settled. You are further along than it feels.",
  ],
  [
    "How do we stop the queues getting out of hand?",
    "Separate ordering from collecting, and keep the menus short. Large boards let people decide while they wait, which saves more time than an extra server would.",
  ],
];

export const TRADES: readonly string[] = list(
  "pottery candle honey cheese juice soap basket print jewellery plant toy leather pancake dumpling book record",
);
export const REMARKS: readonly string[] = [
  "They came two years ago and were well liked.",
  "They bring their own table and awning.",
  "They would like a pitch near the entrance.",
  "They have not returned the form yet.",
  "They can only stay until the early evening.",
  "They asked whether there is running water.",
  "They need room to park a small van.",
  "They offered a prize for the raffle.",
  "They share a pitch with a friend when they can.",
  "They prefer to be contacted by post.",
];
