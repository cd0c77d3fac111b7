packages:
  - packages/*
  - apps/*
  - examples
  - scripts/api
  - tests

allowBuilds:
  protobufjs: false

permissions:
  ai:
    skills: false
