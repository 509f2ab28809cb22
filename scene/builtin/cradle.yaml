version: 1
title: Newton's cradle
description: One ball strikes a row of four, and only the last one leaves.

vars:
  r: 0.5
  # With a hair between the balls, the blow passes along as separate impacts.
  # They are resolved in time order, even when all fall within one step.
  pitch: 2 * r + 0.001

# The walls send each ball back, as gravity does in the toy.
bounds: {min: [-6, -1], max: [6, 1]}

materials:
  steel: {radius: r, mass: 1, restitution: 1, color: "#b8c4d6", hit_color: "#ffd166"}

particles:
  - {material: steel, at: [-5, 0], velocity: [4, 0]}
  - {material: steel, at: [-1 * pitch, 0]}
  - {material: steel, at: [0, 0]}
  - {material: steel, at: [1 * pitch, 0]}
  - {material: steel, at: [2 * pitch, 0]}
