packages:
  - packages/*
  - apps/*
  - scripts

# `npm start` and `npm test` need no separate install step.
verifyDepsBeforeRun: install

# esbuild works without its install script; naming it here silences pnpm's question.
ignoredBuiltDependencies:
  - esbuild

# These are used from the root, but the root cannot depend on them, as npm installs the root when silvic comes from git.
publicHoistPattern:
  # npm does not know `workspace:`. No package can depend on the test kit either, as the test kit depends on them all.
  - "@silvic/testkit"
  # The tools of scripts/package.json. npm would fetch them for every user, which takes longer than the whole build.
  - "@changesets/cli"
  - "@eslint/js"
  - "@stryker-mutator/*"
  - eslint
  - fast-check
  - globals
  - prettier
  - tsx
  - turbo
  - typescript-eslint
  - vitest
  - webpack
