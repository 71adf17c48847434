# yaml-language-server: $schema=../../dist/content.schema.json
health:
  playerMax: 80
  staggerDamage: 30

player:
  overlays:
    Candle: A lit candle, cupped in one hand.
  flags:
    Status.Limping: Hurt in the leg.

  states:
    Sprinting: { speed: 4.8, loudness: 0.7 }
    HoldingBreath:
      group: interaction
      action: Action.Breath.Hold
      blocksMovement: true
      loudness: 0
      visibility: 0.4
      durationMs: 6000
      suspends: [Hiding]

  rules:
    unarmed:
      actions: [Action.Weapon.Fire, Action.Weapon.Reload]
      reason: There are no guns here.
    shieldTheFlame:
      actions: [Action.Move.Sprint]
      blockedOverlays: [Candle]
      reason: The candle would go out.
    limping:
      actions: [Action.Move.Sprint, Action.Traversal]
      blockedTags: [Status.Limping]
      reason: Your leg will not take it.

  signals:
    breath.held: { call: request, name: HoldingBreath, bufferMs: 300 }
    breath.released: { call: complete, name: HoldingBreath }
