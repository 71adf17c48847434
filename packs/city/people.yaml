# yaml-language-server: $schema=../../dist/content.schema.json
archetypes:
  # Changing the stock civilian changes everyone who extends it.
  civilian:
    phone: { ratePerSecond: 0.005 }

  # Crosses the district fast, on the phone, and stops for nobody.
  commuter:
    extends: civilian
    patrolRadius: 30
    blackboard: { waitTimeMs: 500 }
    movement:
      walk: { speed: 1.7 }
    social: { radius: 0 }
    phone: { ratePerSecond: 0.05, minGapMs: 15000, walkChance: 0.9 }

  # Stays near the café or the park, and talks at length.
  regular:
    extends: civilian
    patrolRadius: 4
    movement:
      walk: { speed: 0.9 }
    social: { maxSize: 5, seekMs: 8000, stayMs: 50000, restMs: 8000, turnMs: 5000 }
    phone: { ratePerSecond: 0 }

  # Waits in a row at the tram stop.
  passenger:
    extends: civilian
    patrolRadius: 2
    social: { radius: 4, formation: line, spacing: 0.9, maxSize: 6, seekMs: 10000, stayMs: 40000, restMs: 3000 }
    phone: { ratePerSecond: 0.01, walkChance: 0 }

  tourist:
    extends: civilian
    patrolRadius: 12
    movement:
      walk: { speed: 0.8 }
    slots: { Routine: sightsee }
    blackboard:
      landmark: { x: 29, y: 0, z: 21 } # The fountain.

  vendor:
    extends: civilian
    slots: { Routine: mindTheStall }
    fear: { courage: 0.4 } # Ducks behind the stall before leaving it.

  # These two follow the routes that the map gives them.
  jogger:
    extends: civilian
    slots: { Routine: runLaps }

  warden:
    extends: civilian
    fear: { courage: 1 }
    # It walks towards a noise that sends everyone else running.
    slots: { Routine: patrol, Investigate: null }
