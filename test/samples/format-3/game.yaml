# Content of format 1. Every later release must read this file as it stands.
format: 1
include: [cast.jsonc, tuning.json]
trees:
  rounds:
    type: sequence
    children:
      - { type: task, name: patrol, params: { profile: jog } }
      - { type: cooldown, durationMs: 4000, child: { type: task, name: lookAround } }
audio:
  presets:
    Well: { reverbMs: 2200, occlusion: 0.9 }
