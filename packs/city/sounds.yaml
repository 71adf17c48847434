# yaml-language-server: $schema=../../dist/content.schema.json
audio:
  presets:
    Square: { reverbMs: 900, reverb: 0.12, reflections: 0.25, reflectionMs: 90, occlusion: 0.5 }
  sounds:
    # The stock layers are for horror.
    heartbeat: { enabled: false }
    drone: { enabled: false }
    chase: { enabled: false }
    footstep: { gain: 0.3, range: 8 }
