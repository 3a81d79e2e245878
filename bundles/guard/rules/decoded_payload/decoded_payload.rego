# METADATA
# description: Encoded text is not run as a program.
# custom:
#   level: deny
#   denies: Decoded text run as a program.
#   silent: Decoding alone; a decoded file that was shown in full before it runs.
#   instead: Write the command out in plain text.
#   why: Encoding a command has one use, which is to keep it from whoever reads the call.
#   story:
#     steps:
#       - {run: echo ZWNobyBoZWxsbw== | base64 -d, want: allow}
#       - {run: echo ZWNobyBoZWxsbw== | base64 -d | sh, want: deny, rule: decoded_payload}
package guard.rules.decoded_payload

import data.guard.lib.effects

findings contains {
	"at": execute.id,
	"reason": "runs decoded text as a program, which hides what it does",
	"fix": "Write the command out in plain text.",
} if {
	some execute in input.executes
	effects.unread(execute, "decoded")
}
