import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { EXIT, Failure } from "../failure.ts";
import type { Io } from "../io.ts";

/** How the user has called a program. */
export interface Invocation {
  args: readonly string[];
  env: Io["env"];
  cwd: string;
  /** The window that the user has given us. */
  window: number | undefined;
}

/** `env` is added to the user's. */
export interface Launch {
  args: readonly string[];
  env: Record<string, string>;
  /** Called once the program has ended. */
  finish?(): void;
}

/** Finds the servers that an agent would talk to. The result is given the proxy's URL, once that has started. */
export type Agent = (invocation: Invocation, wiring: Wiring) => (proxy: string) => Launch;

export const MCP_NAME = "contextfold";
export const MCP_PATH = "/_contextfold/mcp";

export const DEFAULT_URLS = {
  anthropic: "https://api.anthropic.com",
  openai: "https://api.openai.com/v1",
  google: "https://generativelanguage.googleapis.com",
} as const;

/** What connects an agent to the proxy. */
export class Wiring {
  readonly upstreams: Record<string, string> = {};
  readonly folder: string;
  readonly #origin: string | undefined;

  /** `origin` takes the place of every server's. `folder` is private, and is removed after the run. */
  constructor(origin: string | undefined, folder: string) {
    this.#origin = origin && checked(origin, "--upstream").origin;
    this.folder = folder;
  }

  /** The path on the proxy that stands for this base URL. Other users of the machine cannot guess it. */
  pathFor(baseUrl: string, setting: string): string {
    const url = checked(baseUrl, setting);
    const name = randomBytes(12).toString("hex");
    this.upstreams[name] = this.#origin ?? url.origin;
    return `/${name}${url.pathname.replace(/\/+$/, "")}`;
  }

  /** Settings go in a file, since they may hold secrets and arguments are public. Returns its path. */
  write(name: string, content: string | object): string {
    const path = join(this.folder, name);
    writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content), { mode: 0o600 });
    return path;
  }
}

export function isServable(baseUrl: unknown): baseUrl is string {
  const url = typeof baseUrl === "string" ? URL.parse(baseUrl) : null;
  return Boolean(url && /^https?:$/.test(url.protocol) && !(url.username || url.password || url.search));
}

/** The URL is never quoted, since it may hold a secret. */
function checked(text: string, setting: string): URL {
  if (isServable(text)) return new URL(text);
  const allowed = "a URL that starts with http:// or https://, with no user name, password or query";
  throw new Failure(`${setting} must be ${allowed}`, EXIT.usage);
}
