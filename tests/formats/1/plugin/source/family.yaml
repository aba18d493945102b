format: 1
name: support
version: 1.0.0
target: plugin
generated: true
roles:
  writer: {mode: compose}
folders:
  notes: skills/team/notes
translations:
  zh:
    no-promises: “{match}”是承诺；请删去
