# yaml-language-server: $schema=../../dist/content.schema.json
# These use the built-in synths. Give a sound a `file` to play a recording instead.
audio:
  outside: Hallway # Doorways lie between the map's zones.
  presets:
    ColdStore: { reverbMs: 2200, reverb: 0.5, reflections: 0.6, reflectionMs: 9, lowDb: -4, highDb: 3 }

  sounds:
    wind: { enabled: false }
    pipes:
      synth: knock
      bus: ambience
      layer: true
      beatMs: 5200
      curves:
        - { parameter: stress, sets: gain, points: [[0, 0.05], [1, 0.3]] }
        - { parameter: stress, sets: rate, points: [[0, 1], [1, 2.5]] }

    # Each is named after a cue in scares.yaml or director.yaml.
    bell: { synth: ring, gain: 0.4, range: 30 }
    wheels: { synth: creak, gain: 0.6 }
    drawer: { synth: knock, gain: 0.9, priority: 80 }
    choir: { synth: swell, bus: music, gain: 0.4, range: 40 }
