packages:
  - packages/*
  - apps/*
  - examples
  - tests

allowBuilds:
  protobufjs: false
