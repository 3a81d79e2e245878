# METADATA
# description: Output that hid text in invisible characters.
package guard.labels.hidden

marks contains "call" if input.result.hidden != ""
