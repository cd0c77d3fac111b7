name: Release

# While changesets are pending, this keeps a pull request open that applies them. Merging that one publishes.
# It needs the secret NPM_TOKEN, with the right to publish under @contextfold.
on:
  push:
    branches: [main]

permissions:
  contents: read

concurrency: release

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install, before the token is in reach
        run: npm start -- --version
      - name: Have npm read its token from the environment
        run: |
          registry=$(npm config get registry)
          echo "${registry#https:}:_authToken=\${NPM_TOKEN}" >> ~/.npmrc
      - uses: changesets/action@v2
        with:
          version-script: npm run changeset -- version
          publish-script: npm run release
          commit-message: Version the packages
          pr-title: Version the packages
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
