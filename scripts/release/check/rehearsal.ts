// A release as the workflow makes it, from a copy of the repository to a registry on this machine.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { publicPackages, ROOT, readManifest } from "../../packages.ts";
import { binOf, runCli } from "./bins.ts";
import { type Consumer, createConsumer, pinned, runFixtures } from "./consumer.ts";
import { GIT_ENV } from "./copy.ts";
import { startRegistry } from "./registry.ts";
import { type Env, runIn } from "./run.ts";

export async function rehearse(copy: string, scratch: string): Promise<void> {
  const version = await bumpVersions(copy);
  const registry = await startRegistry(join(scratch, "registry"));
  try {
    await publish(copy, await confineTo(registry.url, scratch), version);
    await installFrom(registry.url, createConsumer(join(scratch, "from-registry")), version);
  } finally {
    await registry.stop();
  }
}

async function bumpVersions(copy: string): Promise<string> {
  // Just after a real release, no other changeset is pending.
  writeFileSync(join(copy, ".changeset/rehearsal.md"), '---\n"@contextfold/core": patch\n---\n\nRehearse.\n');
  await runIn(copy, GIT_ENV)("npm", ["run", "changeset", "--", "version"]);

  const { version } = readManifest(join(copy, "packages/core"));
  assert.notEqual(version, readManifest(join(ROOT, "packages/core")).version);
  for (const { folder, manifest } of publicPackages(copy)) {
    assert.equal(manifest.version, version, `${manifest.name} is not at ${version}.`);
    assert(readFileSync(join(folder, "CHANGELOG.md"), "utf8").includes(`## ${version}\n`));
  }
  return version;
}

/** Settings under which npm knows this registry alone, and none of the user's tokens. */
async function confineTo(url: string, scratch: string): Promise<Env> {
  const [user, global] = [join(scratch, "user.npmrc"), join(scratch, "global.npmrc")];
  const token = `${url.replace("http:", "")}:_authToken=rehearsal`;
  writeFileSync(
    user,
    [`registry=${url}`, `@contextfold:registry=${url}`, token, "update-notifier=false"].join("\n"),
  );
  const inherited = Object.keys(process.env).filter((name) => /^p?npm_config_/i.test(name));
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    npm_config_userconfig: user,
    npm_config_globalconfig: global,
  };
  const { stdout } = await runIn(scratch, env)("npm", ["config", "get", "registry", "@contextfold:registry"]);
  assert.equal(stdout, `registry=${url}\n@contextfold:registry=${url}\n`);
  return env;
}

async function publish(copy: string, settings: Env, version: string): Promise<void> {
  const packages = publicPackages(copy);
  // Either of these would outrank the settings.
  assert.doesNotMatch(readFileSync(join(copy, ".npmrc"), "utf8"), /registry|_auth/);
  for (const { manifest } of packages)
    assert(!("publishConfig" in manifest), `${manifest.name} has a publishConfig.`);

  const run = runIn(copy, { ...GIT_ENV, ...settings });
  await run("npm", ["run", "release"]);
  const { stdout: tags } = await run("git", ["tag"]);
  assert.deepEqual(
    tags.trim().split("\n").sort(),
    packages.map(({ manifest }) => `${manifest.name}@${version}`).sort(),
  );
}

async function installFrom(url: string, consumer: Consumer, version: string): Promise<void> {
  for (const { manifest } of publicPackages()) {
    const response = await fetch(`${url}${manifest.name.replace("/", "%2f")}/${version}`);
    assert(response.ok, `The registry lacks ${manifest.name}@${version}: ${await response.text()}`);
  }
  // Everything else comes from the registry that the machine uses.
  writeFileSync(join(consumer.folder, ".npmrc"), `@contextfold:registry=${url}\n`);
  const ours = ["@contextfold/cli", "@contextfold/anthropic"];
  await consumer.install([...ours, ...pinned("@anthropic-ai/sdk", "@types/node")]);

  assert.equal((await consumer.run(binOf(consumer, "contextfold"), ["--version"])).stdout, `${version}\n`);
  await runCli(consumer);
  await runFixtures(consumer, ["anthropic"]);
}
