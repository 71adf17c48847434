# yaml-language-server: $schema=../../dist/content.schema.json
health:
  staggerDamage: 30

player:
  overlays:
    Candle: A lit candle, cupped in one hand.
  flags:
    Status.Limping: Hurt in the leg.

  states:
    Sprinting: { speed: 4.8, loudness: 0.7 }
    PlayingDead:
      group: interaction
      action: Action.Feign.Death
      blocksMovement: true
      loudness: 0
      visibility: 0.2
      durationMs: 6000

  rules:
    unarmed:
      actions: [Action.Weapon]
      reason: You have nothing to fight with.
    shieldTheFlame:
      actions: [Action.Move.Sprint]
      blockedOverlays: [Candle]
      reason: The candle would go out.
    limping:
      actions: [Action.Move.Sprint, Action.Traversal]
      blockedTags: [Status.Limping]
      reason: Your leg will not take it.

  signals:
    feign.started: { call: request, name: PlayingDead, bufferMs: 300 }
    feign.ended: { call: complete, name: PlayingDead }
