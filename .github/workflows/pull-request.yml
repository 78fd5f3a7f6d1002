name: Pull request

# This runs the author's code, so it may only read, and is given no secrets.
on: pull_request
permissions:
  contents: read

concurrency:
  group: pull-request-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          # HEAD is the trial merge, and its first parent is the base branch.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: .ci/run

      # What was built is attached even if a test failed.
      - name: Report what changed for readers
        if: ${{ !cancelled() && hashFiles('_build/html/index.html') != '' }}
        run: .venv/bin/book diff HEAD^1
      - name: Attach the site
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: site
          path: _build/html
      - name: Attach the PDF
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: pdf
          path: _build/html/drawing-the-line.pdf
      - name: Attach the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: what-changed
          path: _build/diff.html
