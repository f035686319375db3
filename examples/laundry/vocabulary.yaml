tools:
  take:
    name: [pick_item, lift_item, fetch_item]
    description: [Get one garment or bottle into the gripper., Lift one thing off the table.]
    parameters:
      name:
        name: [item, thing, which]
        description: [what to lift, a garment or a detergent]
  drop:
    name: [into_drum, load_drum, release_item]
    description: [Put the held thing in the drum., Release what the hand holds inside the washing machine.]
  action_wash:
    name: [run_programme, start_washer, begin_cycle]
    description: [Close the washer and start it., Push the lid shut and wash what is inside.]
attributes:
  clothes:
    - [tee, tunic, denims, chinos, bermudas, stockings, trunks, briefs, beanie]
    - [polo, camisole, dungarees, slacks, culottes, anklets, long_johns, knickers, beret]
    - [jersey, smock, cords, joggers, swimmers, tights, drawers, bloomers, bonnet]
  detergents:
    - [detergent_MEADOW, detergent_GLACIER, detergent_AMBER]
    - [soap_a, soap_b, soap_c]
    - [lemon_gel, pine_powder, rose_liquid]
