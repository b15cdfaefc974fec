# Publishes the portal on each push. In the repository's settings, under Pages, choose "GitHub Actions" as the source.
name: Pages

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Install paperportal
        run: python -m pip install .github/wheels/paperportal-*.whl
      - name: Keep each stage's results for the next push
        uses: actions/cache@v5
        with:
          path: .cache/paperportal/*.cache
          key: paperportal-${{ github.run_id }}
          restore-keys: paperportal-
      - name: Check and build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          paperportal check --site-url "$SITE_URL"
          paperportal build --site-url "$SITE_URL" --site-dir site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
