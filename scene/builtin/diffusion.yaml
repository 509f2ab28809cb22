# `mote run diffusion --stats mixing.csv` counts the orange discs on the right, as right.count.
title: Diffusion
description: A wall between two gases vanishes, and collisions slowly mix them.
duration: 20
bounds: {min: [-4.4, -2.4], max: [4.4, 2.4]}

materials:
  orange: {radius: 0.017, mass: 1, restitution: 1, color: "#ff9f43"}
  blue: {radius: 0.017, mass: 1, restitution: 1, color: "#3fa9f5"}

colliders:
  - {segment: {from: [0, -2.4], to: [0, 2.4]}, stop: 1.5}

particles:
  - {material: orange, count: 2000, in: {box: {min: [-4.4, -2.4], max: [0, 2.4]}}, speed: 4}
  - {material: blue, count: 2000, in: {box: {min: [0, -2.4], max: [4.4, 2.4]}}, speed: 4}

zones:
  - {name: right, in: {box: {min: [0, -2.4], max: [4.4, 2.4]}}, materials: orange}
