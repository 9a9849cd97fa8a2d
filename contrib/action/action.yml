# A GitHub action around `tfrekey check`, which builds tfrekey from the checkout
# that holds this file. Keep tfrekey's source in your repository, say as a
# submodule in tools/tfrekey, and initialise the roots first:
#
#   - uses: actions/checkout@v7
#     with:
#       submodules: true
#   - uses: hashicorp/setup-terraform@v4
#     with:
#       terraform_wrapper: false
#   - run: terraform -chdir=envs/prod init -input=false
#   - uses: ./tools/tfrekey/contrib/action
#     with:
#       directories: envs/prod
#
# If you keep a copy of tfrekey on GitHub, `uses: OWNER/REPOSITORY/contrib/action@REF`
# needs no submodule. For OpenTofu, set TERRAFORM to tofu in the job's env.
#
# Its steps have been run by hand on Debian, but never on GitHub or on macOS.
name: tfrekey check
description: Fail a pull request whose plan destroys what a move would save

inputs:
  directories:
    description: The initialised roots to check, one on each line
    default: .
  options:
    description: Options of tfrekey check, one on each line, as in --allow=destroy:aws_eip.old
    default: ''
  plan-arguments:
    description: Arguments of each plan, one on each line
    default: -lock=false

runs:
  using: composite
  steps:
    - name: Build tfrekey
      shell: bash
      run: make -s -C "$GITHUB_ACTION_PATH/../.." -j4 deps all
    - name: Look for objects that a move would save
      shell: bash
      env:
        TFREKEY_DIRECTORIES: ${{ inputs.directories }}
        TFREKEY_OPTIONS: ${{ inputs.options }}
        TFREKEY_PLAN_ARGUMENTS: ${{ inputs.plan-arguments }}
      run: '"$GITHUB_ACTION_PATH/check.sh"'
