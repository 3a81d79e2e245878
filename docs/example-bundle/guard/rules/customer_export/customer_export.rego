# METADATA
# description: Customer exports stay on this machine.
# custom:
#   level: deny
package guard.rules.customer_export

findings contains {"at": send.id, "reason": reason, "fix": "Use the reporting API."} if {
	some send in input.sends
	"customer_data" in send.labels
	reason := sprintf("sends customer data to %s", [send.host])
}
