# What a page's commands see as my.yaml, until it shows a scene of its own.
materials:
  ball: {radius: 0.1}
particles:
  - {material: ball, at: [0, 0], velocity: [1, 0]}
