packages:
  - packages/*
  - apps/*

# `npm start` and `npm test` need no separate install step.
verifyDepsBeforeRun: install

# esbuild works without its install script; naming it here silences pnpm's question.
ignoredBuiltDependencies:
  - esbuild
