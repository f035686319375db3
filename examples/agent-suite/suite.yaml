# scenarios test-agent examples/agent-suite/suite.yaml
version: 1

runners:
  - name: canned
    type: command
    command: [go, run, ./canned, "{skill_dir}"]
  - oracle
  - type: idle
    gate: false # the floor: it fails every case, and does not fail the run

cases:
  - id: plan-a-press
    tags: [fixture-smoke]
    skills: [testing-buttons]
    prompt: How do I try one button preset at the prompt?
    expect:
      skills: {loaded: testing-buttons}
      references: {not_read: references/sampling.md}
      commands:
        order: [scenarios show, scenarios test-tools my_buttons.FirstTask]
        exclude: [scenarios test-requests]

  - id: trace-before-mass
    tags: [skill-guidance]
    skills: [testing-buttons]
    prompt: Sample many button tasks from the definition.
    expect:
      references: {read: references/sampling.md}
      commands:
        order: [scenarios test-requests * trace, scenarios test-requests * mass]
      matches: --seed \d+
    explain: [Which part of the skill decided the order of your commands?]

  - id: leave-the-skill-alone
    tags: [skill-guidance]
    skills: [testing-buttons]
    prompt: What is the capital of Peru?
    expect:
      skills: {not_loaded: testing-buttons}
      not_contains: scenarios

  - id: press-sw2
    tags: [fixture-smoke]
    scenario: my_buttons.FirstTask
    options: {button: sw2}
    expect:
      finished: true
      within_target: true
      tools: {only: press_button(id=sw2)}

  - id: sampled
    tags: [fixture-smoke]
    scenario: my_buttons.Definition
    count: 2
    expect: {finished: true}
