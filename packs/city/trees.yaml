# yaml-language-server: $schema=../../dist/content.schema.json
trees:
  # The stock phone and wander trees, with a photograph now and then.
  sightsee:
    blackboard:
      landmark: vector
    root:
      type: selector
      children:
        - { type: subtree, name: phone }
        - type: cooldown
          durationMs: 20000
          child:
            type: sequence
            children:
              - { type: task, name: lookAt, params: { key: landmark, durationMs: 1000 } }
              - { type: task, name: perform, params: { cue: takePhoto, durationMs: 3000 } }
        - { type: subtree, name: wander }

  mindTheStall:
    type: sequence
    children:
      - { type: task, name: returnToPost, params: { profile: walk } }
      - type: random
        weights: [1, 2]
        children:
          - { type: task, name: perform, params: { cue: callOut, durationMs: 2500 } }
          - { type: task, name: perform, params: { cue: stackFruit, durationMs: 5000 } }
      - { type: task, name: wait, params: { durationMs: 4000, deviationMs: 2000 } }

  runLaps:
    type: sequence
    children:
      - type: loop
        times: 8
        child:
          type: succeed
          child: { type: task, name: patrol, params: { profile: jog } }
      - { type: task, name: perform, params: { cue: stretch, durationMs: 8000 } }
