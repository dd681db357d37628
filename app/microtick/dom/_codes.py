"""The numbers that both languages must agree on. JavaScript is handed them when it starts."""

# A patch is a flat list: a code, then its operands. `id` names an instance, `part` a part of it.
CREATE = 0  # template, id, parent id, parent part, next id or 0, a value per written part
RAW = (
    1  # markup, or [the index of a node among the patch's objects], then as CREATE, without values
)
SET = 2  # id, part, value
CLEAR = 3  # id, part
REMOVE = 4  # id, part, ids
ORDER = 5  # id, part, the ids of neighbouring rows in their new order
WRITE = 6  # binding id, value
CLOSE = 7  # id of a mount
SET_AGAIN = 8  # as SET, with the value that it had: for a control that the user has just edited
MOVE = 9  # id, part, for each row to move its id and that of the row after it, if there is one

# The kinds of part. Those up to FORM carry a value in the patch.
CHILD, ATTRIBUTE, PROPERTY, FORM, EVENT, REF = range(6)

# The id of the listener for form resets, and the steps of a reset.
RESETS = -1
RESET_BEGINS, RESET_READS, RESET_ENDS = range(3)

BY_NAME = {name: code for name, code in globals().items() if name.isupper()}
