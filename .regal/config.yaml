project:
  roots:
    - bundles

rules:
  performance:
    # The router's tests share one helper that swaps in the rules.
    with-outside-test-context:
      ignore:
        files: ["*_test.rego"]
  style:
    external-reference:
      ignore:
        files: ["*_test.rego"]
    # A table of cases is one rule.
    rule-length:
      max-test-rule-length: 80
