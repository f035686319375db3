tools:
  press_button:
    name: [push_button, button_press, hit_switch, depress]
    description:
      - Push one button down.
      - Bring the fingertips down on a button until it latches.
      - Operate a single button of the panel.
    parameters:
      id:
        name: [target_name, item_name, which, control]
        description:
          - Which button to push.
          - The button's name, as the attributes list it.

attributes:
  # Every alias keeps its digit, because a rule may speak of even and odd buttons.
  objects:
    - [btn_0, btn_1, btn_2, btn_3, btn_4]
    - [key0, key1, key2, key3, key4]
    - [switch_0, switch_1, switch_2, switch_3, switch_4]
    - [p0, p1, p2, p3, p4]
