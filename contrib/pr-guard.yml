# A GitHub workflow around `tfrekey check`. Copy it to .github/workflows/, set the
# repository variable TFREKEY_URL to a git repository with tfrekey's source, such
# as your own copy, and add what your backend and providers need to log in. The
# label "destroy-intended" skips it.
#
# For OpenTofu, use opentofu/setup-opentofu@v2 with tofu_wrapper: false, and set
# TERRAFORM to tofu.
#
# It passes actionlint, but has not been run on GitHub.
name: moves

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

jobs:
  guard:
    if: ${{ !contains(github.event.pull_request.labels.*.name, 'destroy-intended') }}
    runs-on: ubuntu-latest
    env:
      TERRAFORM: terraform
    defaults:
      run:
        working-directory: . # the root module
    steps:
      - uses: actions/checkout@v7
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      - name: Install tfrekey
        env:
          TFREKEY_URL: ${{ vars.TFREKEY_URL }}
        run: |
          git clone --depth 1 "$TFREKEY_URL" "$RUNNER_TEMP/tfrekey"
          make -C "$RUNNER_TEMP/tfrekey" -j4 deps all
          sudo make -C "$RUNNER_TEMP/tfrekey" install
      - run: '"$TERRAFORM" init -input=false'
      - name: Look for objects that a move would save
        run: tfrekey check -- -lock=false
