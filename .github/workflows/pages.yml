# Tests every push and pull request, publishes Driftlands and the manual from main, and attaches
# the wheel to each release.
# In the repository's settings, set Pages' source to "GitHub Actions".
name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # .ci/run needs root and Debian's Firefox ESR.
    container:
      image: debian:trixie
      options: --init --shm-size=2g
    env:
      # Firefox refuses to run as root with the default HOME, which another user owns.
      HOME: /root
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v6
        with:
          path: /root/.cache/inputframe
          key: inputframe-${{ hashFiles('web/inputframe_web/runtime.py', 'web/inputframe_web/site/esbuild.py', 'web/inputframe_web/packages/pygame_wheel/**') }}
      - run: sh .ci/run
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: screenshots-and-replays
          path: test-results
          if-no-files-found: ignore

  release:
    if: github.event_name == 'release'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: python3 build.py package
      - run: gh release upload "$TAG" dist/*.whl --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 20
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - id: pages
        uses: actions/configure-pages@v6
      - run: python3 build.py
        env:
          INPUTFRAME_URL: ${{ steps.pages.outputs.base_url }}/
      - run: python3 build.py docs dist/web/manual
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/web
      - id: deploy
        uses: actions/deploy-pages@v5
