tools:
  carry:
    name: [bring, transfer]
    description: [Take an item to a place., Move one item.]
    parameters:
      item: {name: [what, object], description: [the item to move]}
attributes:
  places:
    - [hamper, box]
    - [left_bin, right_bin]
