title: Oil and water
description: Water starts on top of oil, and the two change places.
duration: 12
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [5, 2.8]}

materials:
  water: {kind: liquid, radius: 0.02}
  oil: {kind: liquid, radius: 0.02, density: 700, viscosity: 0.002, color: "#f5b82e"}

colliders:
  # A shelf with two gaps keeps them from turning over all at once.
  - segment: {from: [0, 1], to: [1, 1]}
  - segment: {from: [1.7, 1], to: [3.1, 1]}
  - segment: {from: [4, 1], to: [5, 1]}

particles:
  - {material: oil, in: {box: {min: [0, 0], max: [5, 1]}}}
  - {material: water, in: {box: {min: [0, 1], max: [5, 2]}}}
