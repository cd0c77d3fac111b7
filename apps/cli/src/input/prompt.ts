import { EXIT, Failure, reasonOf } from "../failure.ts";
import { decode } from "./decode.ts";
import { openFile, type SizeLimit, type Source } from "./source.ts";

/** The prompt goes out with every chunk. A larger file is far more likely the wrong one. */
const LIMIT: SizeLimit = { bytes: 64 * 1024, text: "64 KiB" };

export function openPrompt(file: string): Source {
  if (file === "" || file === "-") throw new Failure("--prompt-file needs a file name", EXIT.usage);
  return openFile(file, LIMIT);
}

export async function readPrompt(source: Source): Promise<string> {
  try {
    const prompt = decode(await source.read())
      .replace(/\r\n?/g, "\n")
      .trim();
    if (!prompt) throw new Failure("the prompt is empty");
    return prompt;
  } catch (error) {
    throw new Failure(`${source.name}: ${reasonOf(error)}`);
  }
}
