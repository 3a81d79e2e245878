# METADATA
# description: Compares the order of labelled events in the conversation.
package guard.lib.order

# METADATA
# description: The position at which the label last entered the conversation, or 0 if it never did.
last(label) := object.get(input.ancestry, [label, "last"], 0)

# METADATA
# description: Whether `label` has entered the conversation since `other` last did, or `other` never has.
since(label, other) if last(label) > last(other)
