# The hook for pre-commit; contrib/pre-commit.sh says how to use it.
- id: tfrekey-check
  name: tfrekey check
  description: Stop a commit whose plan destroys what a move would save
  entry: contrib/pre-commit.sh
  language: script
  # pre-commit leaves out deleted files, so the hook asks git for the names.
  pass_filenames: false
  always_run: true
