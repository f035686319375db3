tools:
  detect:
    name: [detect, look_around, survey_hall, check_table]
    description:
      - Report this robot's hall, the items on that table and the load on its tray.
      - Look at the nearest table and at this robot's own tray.
  move_to:
    name: [move_to, drive_to, go_to_room, travel]
    description:
      - Take this robot, with its load, to a free hall.
      - Drive to another hall. No other robot may be in it.
    parameters:
      hall:
        name: [hall, room, where, goal_hall]
        description: [the hall to go to, where the robot should stand next]
  pick_to_tray:
    name: [pick_to_tray, take_aboard, load_item, stow]
    description:
      - Move one item from the table here to this robot's tray.
      - Take something off the nearest table, to carry it.
    parameters:
      object:
        name: [object, article, what, goods_id]
        description: [the item to load, its full name]
  drop_from_tray:
    name: [drop_from_tray, set_down, unload_item, hand_over]
    description:
      - Move one item from this robot's tray to the table here.
      - Leave something that the robot carries on the nearest table.
    parameters:
      object:
        name: [object, article, what, goods_id]
        description: [the item to unload, its full name]
attributes:
  halls:
    - [west_wing, north_wing, east_wing, south_wing]
    - [room_10, room_20, room_30, room_40]
    - [Atrium, Gallery, Annex, Lobby]
