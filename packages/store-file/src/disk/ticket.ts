import { hash, randomUUID } from "node:crypto";
import { readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { hasCode } from "./failure.ts";
import { exists } from "./read.ts";

export const TICKET: RegExp = /^[0-9a-f]{16}\.\d+\.[0-9a-f-]{36}$/;

/** A file name that is never used twice, and tells which process made it. */
export function newTicket(): string {
  return `${machine()}.${process.pid}.${randomUUID()}`;
}

export function hasExited(ticket: string): boolean {
  const [place, pid] = ticket.split(".");
  try {
    if (place === machine()) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return hasCode(error, "ESRCH");
  }
}

let ownMachine: string | undefined;

/** Names the set of processes whose ids mean the same to us. Containers may share a host name but not their ids. */
function machine(): string {
  const pids = "/proc/self/ns/pid";
  ownMachine ??= hash("sha256", hostname() + (exists(pids) ? readlinkSync(pids) : "")).slice(0, 16);
  return ownMachine;
}
