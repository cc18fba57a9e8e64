name: ci

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Allow the user namespaces that the sandbox tests need
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # Some corpora are Debian 12's packages, which Ubuntu has in other versions. The job above scores the rest.
  debian-corpora:
    runs-on: ubuntu-24.04
    container: node:22-bookworm
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq
      - run: npm run deps
      - run: npm run accuracy -- go-git java-net-http regex-syntax

  linux-arm64:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Allow the user namespaces that the sandbox tests need
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test

  macos:
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm test

  build:
    if: github.ref_type == 'tag'
    needs: [linux, debian-corpora, linux-arm64, macos]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm run deps:fresh
      - run: npm run release
        env:
          CAIRN_RELEASE_URL: ${{ github.server_url }}/${{ github.repository }}/releases
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release

  try:
    needs: build
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist/release
      - name: Install the archive, and ask it a question
        run: |
          CAIRN_RELEASE_URL="file://$PWD/dist/release" sh install.sh --dir dist/bin
          dist/bin/cairn index .
          dist/bin/cairn callers callTool
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Index, edit and update
        run: npm run deps && npm run release:try
      - name: The same with musl
        if: runner.os == 'Linux'
        run: >
          docker run --rm --init --volume "$PWD:/checkout:ro" node:22-alpine sh -ec
          'apk add zip; cp -R /checkout /cairn; cd /cairn; npm run deps:fresh; npm run release:try'
      - name: Check the signature, without which Apple Silicon runs nothing
        if: runner.os == 'macOS'
        run: codesign --verify --strict dist/bin/cairn

  publish:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Publish the tag
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: gh release create "$GITHUB_REF_NAME" "download/$GITHUB_REF_NAME"/* --verify-tag --generate-notes --prerelease="$PRERELEASE"
