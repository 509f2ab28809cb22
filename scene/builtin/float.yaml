title: Float
description: Cork rides high, wood floats half under, and stone sinks.
duration: 8
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [7, 3.7]}

materials:
  water: {kind: liquid, radius: 0.02}  # its density is 1000
  # The part of a ball that lies under water is its density over the water's.
  cork: {radius: {min: 0.2, max: 0.3}, density: 200, color: "#ffd166"}
  wood: {radius: {min: 0.28, max: 0.38}, density: 550, color: "#e0824a"}
  stone: {radius: {min: 0.2, max: 0.28}, density: 2600, friction: 0.5, color: "#aab3c5"}

particles:
  # Liquid is placed round the balls that are there already, so these come first.
  - {material: cork, at: [1.9, 0.35]}
  - {material: cork, at: [5.9, 0.5]}
  - {material: cork, at: [3.6, 3.2]}
  - {material: wood, at: [0.9, 2.6]}
  - {material: wood, at: [4.9, 3.1]}
  - {material: stone, at: [2.7, 3.3]}
  - {material: stone, at: [6.3, 2.4]}
  - {material: water, in: {box: {min: [0, 0], max: [7, 1.6]}}}
