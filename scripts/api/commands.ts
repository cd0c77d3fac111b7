import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** The usage and the flags of a program and its commands, as their help lists them, less the prose. */
export async function describeCommands(bin: string, command: string[] = []): Promise<string> {
  const { stdout: help } = await promisify(execFile)(process.execPath, [bin, ...command, "--help"]);
  const usage = /^Usage: (.*)/m.exec(help)?.[1];
  if (!usage) throw new Error(`${bin} ${command.join(" ")} printed no usage.`);

  const flags = rowsUnder("Options", help).map((row) => {
    const [flag, ...words] = row.split(/\s{2,}/);
    const values = /\((default|choices): .*\)$/.exec(words.join(" "))?.[0] ?? "";
    return `  ${flag} ${values}`.trimEnd();
  });
  const names = rowsUnder("Commands", help).map((row) => row.replace(/[ |].*/s, ""));
  const commands = await Promise.all(
    names.filter((name) => name !== "help").map((name) => describeCommands(bin, [...command, name])),
  );
  return [[usage, ...flags].join("\n"), ...commands].join("\n\n");
}

function rowsUnder(heading: string, help: string): string[] {
  const section = help.split("\n\n").find((text) => text.startsWith(`${heading}:\n`)) ?? "";
  return section
    .trimEnd()
    .split(/\n {2}(?=\S)/)
    .slice(1);
}
