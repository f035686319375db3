tools:
  get_objects_state:
    name: [get_objects_state, survey_zones, check_fruit, look_over_table]
    description:
      - Report what lies in each zone and what is damaged. Only arm1 can.
      - Use the camera of arm1 to find every piece and its condition.
  deplace:
    name: [deplace, carry_fruit, shift_piece, pick_and_place]
    description:
      - Carry one piece to another zone. Both must be within the arm's reach.
      - Lift a fruit that this arm reaches, and set it down in a zone that it reaches.
    parameters:
      object:
        name: [object, piece, fruit_name, what]
        description: [the piece to carry, the full name of the fruit]
      target_area:
        name: [target_area, to_zone, drop_zone, where]
        description: [where to set it down, the zone that receives it]
attributes:
  locations:
    - [west_mat, shared_mat, east_mat]
    - [bay_a, bay_b, bay_c]
    - [port_pad, centre_pad, starboard_pad]
