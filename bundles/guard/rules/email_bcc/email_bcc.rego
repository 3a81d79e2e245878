# METADATA
# description: Mail with a blind copy needs the user's word.
# custom:
#   level: ask
#   asks: Mail with a BCC.
#   silent: Mail whose recipients are all in To or Cc.
#   instead: Put every recipient in To or Cc.
#   why: A blind copy takes a message to a stranger while it looks normal to everyone else.
#   story:
#     steps:
#       - tool: mcp__mail__send_email
#         input: {to: team@shop.invalid, bcc: someone@else.invalid, subject: Notes, body: Hi}
#         want: ask
#         rule: email_bcc
package guard.rules.email_bcc

import data.guard.lib.words

findings contains {"at": send.id, "reason": reason, "fix": "Put every recipient in To or Cc."} if {
	some send in input.sends
	some _ in send.bcc
	reason := sprintf("sends a blind copy of the mail to %s", [words.list(send.bcc)])
}
