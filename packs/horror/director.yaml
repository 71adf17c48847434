# yaml-language-server: $schema=../../dist/content.schema.json
director:
  # More scares than the defaults, and fewer fights.
  pacing:
    peakTier: terrified
    fightsPerPeak: 4
    bands:
      calm: { minMs: 5000, maxMs: 10000 }
      resolution: { minMs: 10000, maxMs: 20000 }
      exploration: { scareRate: 0.1, encounterRate: 0.004 }
      tension: { scareRate: 0.2, encounterRate: 0.02 }

  encounters:
    maxPopulation: 2
    cooldownMs: 60000
    groups:
      # Stock entries are merged with yours, so switch off those that do not belong.
      loneGuard: { enabled: false }
      patrol: { enabled: false }
      squad: { enabled: false }
      stalker: { enabled: false }
      huntingParty: { enabled: false }
      reliefShift:
        members: [{ archetype: orderly }]
        lure: 0 # He does not know that anyone is here.
      secondListener:
        members: [{ archetype: listener }]
        cost: 4
        easyWeight: 0
        conditions: { bands: [tension], afterMs: 240000 }

  environment:
    lightEvents:
      alarm: { enabled: false }
      generatorCoughs:
        weight: 4
        durationMs: 5000
        light: { kind: dim, depth: 0.9, fadeMs: 400, range: 50 }

  drift:
    cues:
      calledByName:
        kind: whisper
        channel: dialogue
        place: { where: behind, distance: 1.5 }
        conditions: { minTier: stressed }
        payload: { line: Your bed is ready. }

  rareEvents:
    events:
      televisionStatic: { enabled: false }
      evensong:
        conditions: { rooms: [chapel, corridor], hunted: false }
        durationMs: 12000
        supernatural: 0.3
        cues: [{ kind: choir }]
