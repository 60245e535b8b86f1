# A value can come from any package, so each hook checks the whole repository.
- id: lelint
  name: lelint
  description: Check leader election in the Go source and the manifests.
  entry: lelint
  language: golang
  files: &inputs (?i)(\.(go|ya?ml|json|tpl|sh|mk)|(^|/)(go\.(mod|work)|kustomization|makefile|[^/]*(docker|container)file[^/]*))$
  pass_filenames: false
  require_serial: true

- id: lelint-new
  name: lelint-new
  description: Report only the findings that this commit brings, and locks that it changes.
  entry: lelint -since HEAD
  language: golang
  files: *inputs
  pass_filenames: false
  require_serial: true

- id: lelint-fix
  name: lelint-fix
  description: Apply lelint's safe fixes, and report what is left.
  entry: lelint -fix
  language: golang
  files: *inputs
  pass_filenames: false
  require_serial: true
