# Fetches the portal's sources each week, and opens a pull request that says what is new, changed and doubtful.
# In the repository's settings, under Actions > General, allow GitHub Actions to create pull requests.
name: Fetch

on:
  schedule:
    - cron: "23 4 * * 1" # Mondays, in UTC
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency:
  group: fetch

jobs:
  fetch:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install paperportal
        run: |
          # A site that mounts the portal is built too, and may need plugins of its own.
          for file in requirements.txt docs/requirements.txt; do
            if [ -f "$file" ]; then python -m pip install -r "$file"; fi
          done
          python -m pip install .github/wheels/paperportal-*.whl
      - name: Fetch
        id: fetch
        continue-on-error: true # a source that fails must not hold up the others' papers
        env:
          CROSSREF_MAILTO: ${{ secrets.CROSSREF_MAILTO }}
          OPENALEX_API_KEY: ${{ secrets.OPENALEX_API_KEY }}
          OPENREVIEW_PASSWORD: ${{ secrets.OPENREVIEW_PASSWORD }}
          OPENREVIEW_USERNAME: ${{ secrets.OPENREVIEW_USERNAME }}
          ORCID_TOKEN: ${{ secrets.ORCID_TOKEN }}
          SEMANTIC_SCHOLAR_API_KEY: ${{ secrets.SEMANTIC_SCHOLAR_API_KEY }}
          ZOTERO_API_KEY: ${{ secrets.ZOTERO_API_KEY }}
        run: paperportal fetch > "$RUNNER_TEMP/news.md"
      - name: Check, and enter the new addresses in the ledger
        run: |
          paperportal check
          paperportal build
      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: paperportal/fetch
        run: |
          git add --all
          if git diff --cached --quiet; then
            exit 0
          fi
          # The branch is made anew each week, which would undo the choices that somebody committed to it.
          if [ -n "$(gh pr list --head "$BRANCH" --json number --jq '.[].number')" ]; then
            git fetch origin "$BRANCH"
            if [ "$(git log -1 --format=%an FETCH_HEAD)" != "github-actions[bot]" ]; then
              echo "::error::The last pull request has been edited. Merge or close it, and run this again."
              exit 1
            fi
            publish=(gh pr edit "$BRANCH")
          else
            publish=(gh pr create --head "$BRANCH" --title "New and changed papers")
          fi
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit --message "Fetch new and changed papers"
          git push --force origin "HEAD:refs/heads/$BRANCH"
          "${publish[@]}" --body-file "$RUNNER_TEMP/news.md"
      - name: Tell of the sources that failed
        if: steps.fetch.outcome == 'failure'
        run: |
          cat "$RUNNER_TEMP/news.md" >> "$GITHUB_STEP_SUMMARY"
          exit 1
