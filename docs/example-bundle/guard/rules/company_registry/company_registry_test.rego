package guard.rules.company_registry_test

import data.guard.fixture
import data.guard.rules.company_registry

_install(registry) := fixture.call({"installs": [{"ecosystem": "npm", "name": "left-pad", "registry": registry}]})

test_ours if count(company_registry.findings) == 0 with input as _install("https://packages.acme.example/npm")

test_the_public_one if count(company_registry.findings) == 1 with input as _install("")

test_a_look_alike if {
	count(company_registry.findings) == 1 with input as _install("https://packages.acme.example.example.net")
}
