name: Live conformance

# By hand only: it spends money.
on:
  workflow_dispatch:
    inputs:
      target:
        description: Only targets whose name holds one of these, such as anthropic,openai. Empty for all that have a key.
      model:
        description: NAME, or PROVIDER=NAME,PROVIDER=NAME. Empty for cheap defaults.
      max-tokens:
        description: The hard cap on tokens.
        default: 3m
      dry-run:
        description: Show the planned tokens, and send nothing.
        type: boolean
      provoke-overflow:
        description: Also send requests above the real window. Raise the cap with it.
        type: boolean

permissions:
  contents: read

concurrency: live-conformance

jobs:
  live:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install and build, before any key is in reach
        run: npm run conformance -- --version
      - name: Run the suite
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
          TARGET: ${{ inputs.target }}
          MODEL: ${{ inputs.model }}
          MAX_TOKENS: ${{ inputs.max-tokens }}
          DRY_RUN: ${{ inputs.dry-run && 'yes' || '' }}
          PROVOKE_OVERFLOW: ${{ inputs.provoke-overflow && 'yes' || '' }}
        run: >
          npm run conformance -- run --live --junit reports/junit.xml --markdown reports/conformance.md
          ${TARGET:+--target "$TARGET"} ${MODEL:+--model "$MODEL"} ${MAX_TOKENS:+--max-tokens "$MAX_TOKENS"}
          ${DRY_RUN:+--dry-run} ${PROVOKE_OVERFLOW:+--provoke-overflow}
      - name: Show the matrix
        if: always() && hashFiles('reports/conformance.md') != ''
        run: cat reports/conformance.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: conformance
          path: reports
          if-no-files-found: ignore
