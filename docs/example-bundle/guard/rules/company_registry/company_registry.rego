# METADATA
# description: npm and Python packages come through the company's registry.
# custom:
#   level: ask
package guard.rules.company_registry

findings contains {"at": install.id, "reason": reason, "fix": fix} if {
	some install in input.installs
	install.ecosystem in {"npm", "PyPI"}
	not _ours(install.registry)
	reason := sprintf("installs %s from outside the company's registry", [install.name])
	fix := sprintf("Install it from %s.", [data.acme.registries[0]])
}

_ours(registry) if {
	some host in data.acme.registries
	startswith(concat("", [registry, "/"]), concat("", ["https://", host, "/"]))
}
