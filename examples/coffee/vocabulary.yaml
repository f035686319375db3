tools:
  press_button:
    name: [start_brewing, run_machine, push_start]
    description: [Run the coffee maker once., Push the start button to pour the drink.]
  load_capsule:
    name: [add_pod, feed_capsule, fit_pod]
    description: [Carry one pod to the coffee maker., Give the machine a capsule of one flavour.]
    parameters:
      name:
        name: [flavour, pod, blend]
        description: [which pod to use, the kind of coffee]
  place_mug:
    name: [set_cup, ready_mug, bring_cup]
    description: [Carry the mug to the drip tray., Put the mug where the coffee comes out.]
  people_from_team:
    name: [team_roster, members_of, who_works_in]
    description: [Read a team's members from the registry., Find everyone in one team.]
    parameters:
      team:
        name: [group, unit]
        description: [the team to read, which team]
  team_from_people:
    name: [team_of, find_group, where_works]
    description: [Read someone's team from the registry., Find the team of one person.]
    parameters:
      person:
        name: [who, colleague]
        description: [the person to find, whose team]
attributes:
  coffee_pod:
    - [ristretto, latte, vanilla]
    - [lungo, mocha, hazelnut]
    - [robusta, caramel, decaf]
