# Every check, on every pull request. The release workflow calls it for each push to main.
name: CI

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    # .ci/run installs Debian's packages and makes network namespaces, so it needs a privileged root.
    container:
      image: node:20-bookworm
      options: --privileged --init --shm-size=2g
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      # The git install clones the checkout, which belongs to the runner's user.
      - run: chown -R root .
      - run: .ci/run

  addons:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: zig
          create-args: --override-channels --channel conda-forge zig=0.15
      - run: pnpm install --frozen-lockfile
      - run: micromamba run --name zig node packages/sys/scripts/cross-compile.js addons
      - uses: actions/upload-artifact@v4
        with:
          name: addons
          path: addons/*.node
          if-no-files-found: error

  # Each binary that a release ships, on its own platform.
  platforms:
    needs: addons
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x64, os: ubuntu-24.04, backend: native }
          - { name: linux-arm64, os: ubuntu-24.04-arm, backend: native }
          - { name: linux-x64-musl, os: ubuntu-24.04, backend: native, image: "node:22-alpine" }
          - { name: linux-arm64-musl, os: ubuntu-24.04-arm, backend: native, image: "node:22-alpine" }
          - { name: darwin-x64, os: macos-15-intel, backend: native }
          - { name: darwin-arm64, os: macos-15, backend: native }
          - { name: win32-x64, os: windows-2022, backend: portable }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    env:
      TESTS: node_modules/vitest/vitest.mjs run --project quick packages/wire packages/ring/test/collectives.test.ts
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: addons
          path: addons
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: ${{ !matrix.image }}
        run: npx -y pnpm@10.34.9 run build
      - if: ${{ !matrix.image }}
        run: node ${{ env.TESTS }}
        env:
          SILVIC_BACKEND: ${{ matrix.backend }}
          SILVIC_ADDON: ${{ github.workspace }}/addons/${{ matrix.name }}.node
      # Actions written in JavaScript do not run in an Alpine container on Arm, so the job itself stays outside it.
      - if: ${{ matrix.image }}
        run: >
          docker run --rm --init --volume "$PWD:/silvic" --workdir /silvic
          --env SILVIC_ADDON=/silvic/addons/${{ matrix.name }}.node ${{ matrix.image }}
          sh -c "npx -y pnpm@10.34.9 run build && SILVIC_BACKEND=native node $TESTS"
