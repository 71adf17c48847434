# yaml-language-server: $schema=../../dist/content.schema.json
# Fountain Square: a district of civilians, with no director and no enemies. Its level is district.tmx.
$schema: ../../dist/content.schema.json
format: 1
include:
  - people.yaml
  - trees.yaml
  - sounds.yaml

director: { enabled: false }

agents:
  thinkMs: 200 # Nobody here needs a guard's reflexes.
  farRange: 30

player:
  states:
    Sprinting: { loudness: 0.4 } # Too quiet to turn heads in a crowd.
