packages:
  - packages/*
  - apps/*
  - examples
  - tests

allowBuilds:
  protobufjs: false

permissions:
  ai:
    skills: false
