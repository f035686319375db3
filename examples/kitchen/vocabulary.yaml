tools:
  look_for:
    name: [locate, find_item, where_is]
    description: [Report where one thing is., Look round the room for one thing.]
    parameters:
      item:
        name: [thing, what]
        description: [what to find]
  open:
    name: [pull_open, open_up, unshut]
    description: [Open a place by its handle., Pull a handle until the place is open.]
    parameters:
      place:
        name: [which, unit]
        description: [what to open]
  shut:
    name: [push_shut, close_up, close_unit]
    description: [Close a place by its handle., Move a handle until the place is closed.]
    parameters:
      place:
        name: [which, unit]
        description: [what to close]
  put:
    name: [carry_to, bring_to, stow]
    description: [Carry one thing to a place., Lift one thing and set it down in or on a place.]
    parameters:
      item:
        name: [thing, what]
        description: [what to carry]
      place:
        name: [to, destination]
        description: [where it should end]
  push:
    name: [slide_to, nudge_to, shove_to]
    description: [Push one thing along the counter to a mark., Move one thing to a mark without lifting it.]
    parameters:
      item:
        name: [thing, what]
        description: [what to slide]
      mark:
        name: [to, spot]
        description: [where it should end]
  start_microwave:
    name: [press_start, begin_heating]
    description: [Push the start button., Heat what is inside by pressing start.]
  set_hob:
    name: [turn_knob, switch_heat]
    description: [Switch the heat by its knob., Turn the heat on or off.]
attributes:
  items:
    - [basin, tankard, beaker, casserole, skillet, platter]
    - [ramekin, stein, tumbler, gratin, griddle, saucer]
  places:
    - [pullout, reheater, roaster, bottom_rack, top_rack, burner]
    - [slideout, warmer, baker, low_ledge, high_ledge, hotplate]
  marks:
    - [seat_a, seat_b]
    - [guest_mat, host_mat]
