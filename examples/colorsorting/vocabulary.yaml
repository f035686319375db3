tools:
  get_object_state:
    name: [scan_cubes, look_around, survey_workspace]
    description:
      - Report which cubes the camera sees at each location.
      - Look at both trays and the table, and say what is there.
  take:
    name: [grab_cube, pick_up, lift_cube]
    description:
      - Close the gripper on one cube and lift it.
      - Pick a cube up. The gripper must be empty.
    parameters:
      name:
        name: [cube, item_id, which]
        description: [The cube's full name., A name that detection reported.]
      obj_color:
        name: [shade, cube_color, hue]
        description: [Which colour to pick., The colour of the wanted cube.]
      source:
        name: [origin, pickup_area, taken_from]
        description: ["Where to pick it: table, or a colour followed by _tray."]
  put:
    name: [set_down, release_at, deposit]
    description:
      - Lower the held cube onto a free spot and let go.
      - Leave the cube that is in the gripper at a location.
    parameters:
      target:
        name: [destination, drop_area, where]
        description: ["Where to leave it: table, or a colour followed by _tray."]

attributes:
  # Shades of the real colours, so that the names still fit what a camera shows.
  known_tray_color:
    - [emerald, lemon, ebony, ivory, azure, crimson]
    - [jade, gold, onyx, pearl, cobalt, scarlet]
    - [moss, canary, charcoal, snow, sapphire, ruby]
