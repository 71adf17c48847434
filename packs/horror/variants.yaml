# yaml-language-server: $schema=../../dist/content.schema.json
# Each number is a factor on the archetype's own. cast.yaml says which playstyle brings which.
variants:
  lanternBearer:
    sightRange: 1.3
    hidingSpots: 2
    slots: { Pause: raiseTheLantern }
    fields: { prop: lantern } # For the game: agent.variantFields.
  doorman:
    patrolSpeed: 1.5
    reactionTime: 0.5
    slots: { Pause: pauseBriefly }
    fields: { prop: keys }
  drowsy:
    patrolSpeed: 0.7
    reactionTime: 2
    sightRange: 0.7
