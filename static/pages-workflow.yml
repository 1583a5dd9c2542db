# Tests every push and pull request, and publishes the game from main.
# In the repository's settings, set Pages' source to "GitHub Actions".
name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: actions/cache@v6
        with:
          path: ~/.cache/inputframe
          key: inputframe-${{ hashFiles('requirements.txt') }}
      # inputframe is not on PyPI, where that name may be a stranger's. This file says where it is.
      - run: pip install -r requirements.txt
      - run: python -m inputframe_web.testing.chromium
      - run: pytest
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: screenshots-and-replays
          path: test-results
          if-no-files-found: ignore
      - id: pages
        if: github.event_name != 'pull_request'
        uses: actions/configure-pages@v6
      - run: inputframe build . --out dist/web
        env:
          INPUTFRAME_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/web

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
