tools:
  add_shelf:
    name: [new_rack]
    description: [Put up a rack.]
attributes:
  shelves:
    - [upper, under]
