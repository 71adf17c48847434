# yaml-language-server: $schema=../../dist/content.schema.json
# The Infirmary: an unarmed visitor, orderlies who see, and a blind thing that listens. Its level is infirmary.tmx.
$schema: ../../dist/content.schema.json
format: 1
include:
  - cast.yaml
  - trees.yaml
  - variants.yaml
  - player.yaml
  - director.yaml
  - scares.yaml
  - sounds.yaml

perception:
  ambientLight: 0.15 # The lamps in the map do the rest.
  doorSoundPenalty: 10 # Shutting a door is worth the time.
