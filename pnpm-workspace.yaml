packages:
  - packages/*
  - apps/*
  - examples
  - scripts/api
  - tests

# pnpm installs an SDK once for each set of its optional peers, and the classes of two copies are different types.
# So each package that has one names the same zod, and these take away the other peers that vary.
overrides:
  debug>supports-color: "-"
  openai>undici: "-"

allowBuilds:
  protobufjs: false

permissions:
  ai:
    skills: false
