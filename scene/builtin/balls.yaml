version: 1
title: Balls of many sizes
description: Large and small balls bounce off each other, and turn pink on contact.
seed: 3
bounds: {min: [-8, -4.5], max: [8, 4.5]}

materials:
  ball:
    # {min, max} draws a value for each particle.
    radius: {min: 0.25, max: 0.95}
    # Mass follows from area, so the large ones shove the small ones aside.
    density: 1
    restitution: 1
    color: {one_of: ["#4cc9f0", "#4895ef", "#56e0c8", "#7b8cff", "#bde0fe"]}
    hit_color: hotpink
    # sensor: true  # with this they pass through each other, and only change colour

particles:
  - material: ball
    count: 24
    in: {box: {min: [-8, -4.5], max: [8, 4.5]}}
    speed: {min: 1, max: 4}
