# Tests every change, and signs and publishes main. It needs:
#   the variable GUARD_URL          a .tar.gz of your build of guard and guard-hook for Linux
#   the variable BUNDLE_ADDRESS     such as oci://registry.example.com/security/guard:stable
#   the secret GUARD_SIGNING_KEY    the private key from `guard bundle keygen`
#   the secret REGISTRY_LOGIN       USER:PASSWORD for the registry
name: policy
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  policy:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install Guard
        env:
          GUARD_URL: ${{ vars.GUARD_URL }}
        run: |
          mkdir "$RUNNER_TEMP/bin"
          curl -fsSL "$GUARD_URL" | tar -xz -C "$RUNNER_TEMP/bin"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - name: Test
        run: guard test . --threshold 90 --junit "$RUNNER_TEMP/report.xml"
      - name: Sign and publish
        if: github.event_name == 'push'
        env:
          ADDRESS: ${{ vars.BUNDLE_ADDRESS }}
          KEY: ${{ secrets.GUARD_SIGNING_KEY }}
          LOGIN: ${{ secrets.REGISTRY_LOGIN }}
        run: |
          guard bundle build . -o bundle.tar.gz --revision "$GITHUB_RUN_NUMBER" --key <(printenv KEY)
          guard bundle push bundle.tar.gz "$ADDRESS" --login-file <(printenv LOGIN)
