- id: provlsp
  name: provlsp check
  description: Check every verified document, research library, reference manifest and pack of source cards, offline.
  entry: provlsp check
  language: python
  # A finding can lie in a file that did not change, and a commit that only deletes a receipt has no files to pass.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
