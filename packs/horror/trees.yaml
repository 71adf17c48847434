# yaml-language-server: $schema=../../dist/content.schema.json
trees:
  checkTheBeds:
    type: random
    weights: [2, 1]
    children:
      - { type: task, name: perform, params: { cue: readChart, durationMs: 3000 } }
      - { type: task, name: lookAround, params: { glances: 3 } }

  raiseTheLantern:
    type: sequence
    children:
      - { type: task, name: perform, params: { cue: raiseLantern, durationMs: 800 } }
      - { type: task, name: lookAround, params: { glances: 4 } }

  # The whistle is a noise like any other, so it brings the listener.
  whistleAndStrike:
    type: selector
    children:
      - type: cooldown
        durationMs: 20000
        child:
          type: sequence
          children:
            - { type: task, name: perform, params: { cue: whistle, durationMs: 600 } }
            - { type: task, name: reportNoiseEvent, params: { loudness: 0.9, range: 30, tag: whistle } }
      - { type: task, name: attack, params: { cue: baton } }

  prowl:
    blackboard:
      lair: { type: vector, private: true }
    root:
      type: sequence
      children:
        - type: succeed
          child:
            type: sequence
            children:
              - { type: task, name: findRandomLocation, params: { key: lair } }
              - { type: task, name: moveToLocation, params: { key: lair, profile: creep } }
        - { type: task, name: perform, params: { cue: clickTongue, durationMs: 2500 } }

  # The shriek is the player's warning.
  shriekAndRush:
    type: sequence
    children:
      - type: succeed
        child:
          type: cooldown
          durationMs: 10000
          child: { type: task, name: perform, params: { cue: shriek, durationMs: 1200 } }
      - { type: task, name: investigate, params: { stareMs: 0, profile: jog, urgentProfile: run } }

  scream:
    type: sequence
    children:
      - { type: task, name: reportNoiseEvent, params: { loudness: 0.75, range: 20, tag: scream } }
      - { type: task, name: hold, params: { cue: rockAndWeep } }
