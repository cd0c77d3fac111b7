name: CI

# The release workflow calls this one for each push to main.
on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  ci:
    name: All but the tests on public recordings
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The real agents run in a network namespace, which Ubuntu allows only with this.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
        env:
          # The recordings are not in the repository. docs/benchmarks.md says where they come from.
          CONTEXTFOLD_DATA: none
