title: Oil and water
description: Water starts on top of oil, and the two change places.
duration: 20
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [5, 2.8]}

materials:
  water: {kind: liquid, radius: 0.0175, viscosity: 0.01}
  oil: {kind: liquid, radius: 0.0175, density: 600, viscosity: 0.04, color: "#ffc83d"}

particles:
  # The line between them has a few kinks, for the plumes to grow from.
  - {material: oil, in: {polygon: [[0, 0], [5, 0], [5, 0.85], [3.9, 1.05], [2.7, 0.8], [1.3, 1.1], [0, 0.85]]}}
  - {material: water, in: {polygon: [[0, 2.2], [5, 2.2], [5, 0.85], [3.9, 1.05], [2.7, 0.8], [1.3, 1.1], [0, 0.85]]}}
