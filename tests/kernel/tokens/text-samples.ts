/** Texts for the token estimator. None of them was used to fit its weights. */

let state = 20_240_229;

/** A seeded integer below `limit`. */
function random(limit: number): number {
  state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));
const lines = (count: number, make: (index: number) => string): string => times(count, make).join("\n");
const bytes = (count: number): Buffer => Buffer.from(times(count, () => random(256)));
const hex = (count: number): string => bytes(count).toString("hex");
const codePoints = (first: number, last: number): string =>
  String.fromCodePoint(...times(600, () => first + random(last - first + 1)));

function drawWords(list: string): string {
  const words = list.split(" ");
  return times(600, () => words[random(words.length)]).join(" ");
}

const prose = `The ferry was late again, so we sat on the harbour wall and argued about whether the old lighthouse
had ever been automated. Marta said it hadn't; her grandfather kept it until the winter the causeway flooded.
Nobody could remember the year. By the time the boat appeared, the discussion had moved on to insurance,
municipal budgets, and the surprisingly complicated question of who is responsible for repainting a monument.`;

const typescript = `export async function loadInvoices(client: Client, options: LoadOptions = {}): Promise<Invoice[]> {
  const { pageSize = 50, signal } = options;
  const invoices: Invoice[] = [];
  for (let page = 1; ; page++) {
    const response = await client.get("/v2/invoices", { query: { page, pageSize }, signal });
    if (!response.ok) throw new Error("Request failed with status " + response.status);
    invoices.push(...response.body.items.filter((item) => item.total > 0));
    if (response.body.items.length < pageSize) return invoices;
  }
}
`;

const python = `class RollingMean:
    """Averages the last few readings."""

    def __init__(self, size: int = 8) -> None:
        self._values = collections.deque(maxlen=size)

    def add(self, value):
        if not math.isfinite(value):
            raise ValueError(f"bad reading: {value!r}")
        self._values.append(value)
        return sum(self._values) / len(self._values)
`;

const rust = `impl<'a> Iterator for Fields<'a> {
\ttype Item = Result<&'a str, Utf8Error>;

\tfn next(&mut self) -> Option<Self::Item> {
\t\tlet end = self.rest.iter().position(|&b| b == b',')?;
\t\tlet (field, rest) = self.rest.split_at(end);
\t\tself.rest = &rest[1..];
\t\tSome(std::str::from_utf8(field))
\t}
}
`;

const records = times(40, (id) => ({
  id,
  name: `user_${random(1000)}`,
  email: `person${id}@example.com`,
  active: random(2) === 1,
  tags: ["billing", "trial"],
  position: { x: random(9999) / 100, y: random(9999) / 100 },
}));

/** Kinds of text that the estimate must match closely. */
export const mainSamples: Record<string, string> = {
  "English prose": prose,
  "one sentence repeated": "The quick brown fox jumps over the lazy dog. ".repeat(80),
  "words from a short list": drawWords(
    "the build cache window river failed because table green quickly of message",
  ),
  "filler Latin": drawWords(
    "lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor ut labore et magna aliqua",
  ),
  TypeScript: typescript,
  Python: python,
  "Rust with tabs": rust,
  SQL: "SELECT c.name, COUNT(*) AS orders, SUM(o.total_cents) / 100.0 AS revenue\nFROM customers c\nLEFT JOIN orders o ON o.customer_id = c.id\nWHERE o.created_at >= NOW() - INTERVAL '30 days'\nGROUP BY c.name\nHAVING COUNT(*) > 3\nORDER BY revenue DESC;\n",
  "code with CRLF": python.replaceAll("\n", "\r\n"),
  "numbered code": typescript
    .split("\n")
    .map((line, i) => `${String(i + 1).padStart(6)}\t${line}`)
    .join("\n"),
  "minified code": typescript.replace(/\s*([^\w\s])\s*/g, "$1"),
  diff: `--- a/mean.py\n+++ b/mean.py\n@@ -1,11 +1,11 @@\n${python.replace(/^/gm, () => "+- ".charAt(random(3)))}`,
  "server log": lines(
    60,
    (i) =>
      `2025-04-09T11:${10 + random(50)}:07.${random(1000)}Z INFO [worker-${i % 4}] GET /api/orders/${random(1e5)} status=200 duration=${random(900)}ms trace=${hex(8)}`,
  ),
  "stack trace": lines(
    30,
    () => `    at Router.dispatch (/srv/app/node_modules/router/lib/layer.js:${random(400)}:${random(80)})`,
  ),
  "coloured test output": lines(
    40,
    (i) => `\x1b[32m✓\x1b[39m test/cart.test.ts > adds item ${i} \x1b[2m${random(90)}ms\x1b[22m`,
  ),
  "directory listing": lines(
    40,
    (i) =>
      `-rw-r--r--  1 dev staff ${String(random(1e5)).padStart(6)} Mar ${10 + random(20)} 09:41 report-${i}.csv`,
  ),
  "compact JSON": JSON.stringify(records),
  "pretty JSON": JSON.stringify(records, null, 2),
  "escaped JSON": JSON.stringify(JSON.stringify(records)),
  "numeric JSON": JSON.stringify(times(400, () => (random(2e6) - 1e6) / 1e4)),
  "lower-case hex": hex(1500),
  "upper-case hex": hex(1500).toUpperCase(),
  hashes: lines(40, () => hex(32)),
  UUIDs: lines(60, () => [4, 2, 2, 2, 6].map(hex).join("-")),
  hexdump: lines(40, (i) => `${(i * 16).toString(16).padStart(8, "0")}: ${times(8, () => hex(2)).join(" ")}`),
  "base64 of random bytes": bytes(3000).toString("base64"),
  "wrapped base64": lines(40, () => bytes(57).toString("base64")),
  "base64 of text": Buffer.from(prose + typescript).toString("base64"),
  "base64 of zeros": Buffer.alloc(1500).toString("base64"),
  "casual Chinese":
    "昨天下班以后我去了趟菜市场，本来只想买点青菜，结果看到螃蟹挺新鲜的，就顺手挑了四只。回到家才发现锅太小了，只好跟邻居借。你周末要是有空就过来吃饭吧，我们好久没见了。",
  "technical Chinese":
    "当上下文接近模型的长度限制时，系统会先删除旧的工具输出，然后对较早的消息生成摘要。如果请求失败，客户端将按照指数退避策略自动重试，并把错误信息写入日志文件。",
  "traditional Chinese":
    "這個函式會先檢查設定檔是否存在，再從資料庫讀取使用者的權限。週末我們打算搭火車去花蓮，聽說那邊的風景很漂亮，不過颱風快來了，還是先看看氣象預報再決定吧。",
  Japanese:
    "昨日は雨が降っていたので、駅前の喫茶店で本を読んで過ごしました。設定ファイルを変更した場合は、サーバーを再起動してください。エラーが続くようなら、ログを添えて担当者に連絡をお願いします。",
  Korean:
    "어제는 비가 와서 집 근처 카페에서 책을 읽었어요. 설정 파일을 변경한 뒤에는 서버를 다시 시작해야 합니다. 오류가 계속되면 로그를 첨부해서 담당자에게 알려 주세요. 주말에 시간 되면 같이 밥 먹을래?",
  "random Han": codePoints(0x4e00, 0x9fff),
  "random Hangul": codePoints(0xac00, 0xd7a3),
  "random kana": codePoints(0x3041, 0x3096),
  "a run of one letter": "x".repeat(2000),
  "a run of spaces": " ".repeat(4000),
  "a run of dashes": "-".repeat(4000),
  "a run of newlines": "\n".repeat(2000),
};

/** Kinds of text for which a rough estimate is enough. */
export const otherSamples: Record<string, string> = {
  German:
    "Die Fähre hatte wieder Verspätung, also warteten wir am Hafen und sprachen über den alten Leuchtturm. Nach einer Änderung der Einstellungen muss der Dienst neu gestartet werden.",
  French:
    "Le bateau était encore en retard, alors nous avons attendu sur le port en parlant du vieux phare. Après chaque modification des paramètres, il faut redémarrer le service.",
  Polish:
    "Prom znowu się spóźnił, więc czekaliśmy w porcie i rozmawialiśmy o starej latarni morskiej. Po zmianie ustawień należy ponownie uruchomić usługę.",
  Russian:
    "Паром снова опоздал, поэтому мы ждали в порту и говорили о старом маяке. После изменения настроек необходимо перезапустить службу.",
  Greek:
    "Το πλοίο άργησε πάλι, οπότε περιμέναμε στο λιμάνι και μιλούσαμε για τον παλιό φάρο. Μετά την αλλαγή των ρυθμίσεων χρειάζεται επανεκκίνηση.",
  Arabic:
    "تأخرت السفينة مرة أخرى، فانتظرنا في الميناء وتحدثنا عن المنارة القديمة. بعد تغيير الإعدادات يجب إعادة تشغيل الخدمة.",
  Hebrew:
    "המעבורת שוב איחרה, אז חיכינו בנמל ודיברנו על המגדלור הישן. לאחר שינוי ההגדרות יש להפעיל מחדש את השירות.",
  Hindi:
    "नाव फिर देर से आई, इसलिए हम बंदरगाह पर बैठकर पुराने दिनों की बातें करते रहे। सेटिंग बदलने के बाद सेवा को फिर से शुरू करना ज़रूरी है।",
  Thai: "เรือมาช้าอีกแล้ว เราจึงนั่งรอที่ท่าเรือและคุยกันเรื่องประภาคารเก่า หลังจากเปลี่ยนการตั้งค่าต้องเริ่มระบบใหม่",
  Vietnamese:
    "Chuyến phà lại đến muộn nên chúng tôi ngồi ở bến cảng và nói chuyện về ngọn hải đăng cũ. Sau khi thay đổi cài đặt, bạn cần khởi động lại dịch vụ.",
  emoji: codePoints(0x1f400, 0x1f64f),
  "rare ideographs": codePoints(0x20000, 0x2a6df),
  "box drawing": lines(20, (i) => `├${"─".repeat(12)}┼${"─".repeat(8)}┤\n│ item ${i}     │ ${random(1e6)} │`),
  "lone surrogates": lines(50, (i) => `cut \ud83d here ${i} and \ude00 there`),
};
