# yaml-language-server: $schema=../../dist/content.schema.json
director:
  scares:
    cooldownMs: 15000
    deck:
      footstepsOverhead: { enabled: false } # The building has one floor.

      callBell:
        weight: 4
        conditions: { hunted: false }
        place: { where: unseen, distance: 8 }
        cooldownMs: 90000
        cues:
          - { phase: anticipation, kind: hush }
          - { kind: bell, intensity: 0.7 }

      runawayTrolley:
        kind: jump
        weight: 4
        conditions: { rooms: [corridor, ward, theatre] }
        place: { where: behind, distance: 6 }
        timing: { anticipationMs: 3000, triggerMs: 500, payoffMs: 1500 }
        fakeOutChance: 0.25
        stress: 0.35
        supernatural: 0.7 # Enough to set the patients screaming.
        cues:
          - { phase: anticipation, kind: wheels }
          - { kind: stinger, intensity: 1 }
          - { kind: trolley, channel: visual }

      knockingDrawer:
        kind: slowBurn
        weight: 8
        conditions: { rooms: [morgue], hunted: false }
        place: { where: around, distance: 3 }
        timing: { anticipationMs: 9000, triggerMs: 2000, payoffMs: 4000 }
        stress: 0.4
        cues:
          - phase: anticipation
            kind: drawer
            light: { kind: colourShift, temperatureK: 12000, fadeMs: 3000 }
          - { kind: apparition, channel: visual, payload: { figure: hand } }
