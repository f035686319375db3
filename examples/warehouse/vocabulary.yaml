tools:
  take_obj:
    name: [lift_part, collect_item, pick_stock]
    description:
      - Lift one unsorted item off the bench.
      - Close the gripper on an item that still has to be sorted.
    parameters:
      obj:
        name: [part, item, article]
        description: [which item to lift, the name of the item]
  depose:
    name: [stow, drop_off, shelve]
    description:
      - Leave the item in the gripper at a destination.
      - Lower what the robot holds into a destination, and let go.
    parameters:
      target:
        name: [destination, into, spot]
        description: [where to leave it, the name of the destination]
  add_new_location:
    name: [open_destination, enlist_spot, enable_place]
    description:
      - Put a destination on the robot's list.
      - Start using one more destination.
    parameters:
      location_name:
        name: [destination, spot, label]
        description: [the destination to list, what the new destination is called]
  remove_location:
    name: [retire_destination, delist_spot, disable_place]
    description:
      - Strike a destination from the robot's list.
      - Stop using a destination.
    parameters:
      location_name:
        name: [destination, spot, label]
        description: [the destination to strike, what the old destination is called]
  launch_cycle:
    name: [sort_batch, run_round, dispatch_all]
    description:
      - Bring several items to their destinations, one after another.
    parameters:
      assignment:
        name: [routes, plan, mapping]
        description: [the destination of each item]
attributes:
  objects:
    - [gasket, bearing, sprocket]
    - [sku_204, sku_517, sku_860]
    - [tea_tin, jam_jar, soap_bar]
    - [lot_kilo, lot_lima, lot_mike]
  target_areas:
    - [north_bay, east_bay, south_bay, west_bay, middle_bay]
    - [chute_11, chute_12, chute_13, chute_14, chute_15]
    - [returns_cage, export_pallet, repair_shelf, outlet_crate, sample_rack]
    - [lane_p, lane_q, lane_r, lane_s, lane_t]
