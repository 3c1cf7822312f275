packages:
  - packages/*
  - apps/*

# `npm start` and `npm test` need no separate install step.
verifyDepsBeforeRun: install

# esbuild works without its install script; naming it here silences pnpm's question.
ignoredBuiltDependencies:
  - esbuild

# Every package's tests import the test kit, which depends on those packages, so none of them can depend on it. Nor can
# the root, which npm must be able to install: npm does not know `workspace:`.
publicHoistPattern:
  - "@silvic/testkit"
