# A scene is YAML. Print this one with `mote scenes gas > my.yaml`, edit it, and
# try it with `mote run my.yaml` or `mote render my.yaml -o my.png`.
version: 1
title: Gas in a box
description: 5,000 discs collide in a box, and flash red when they touch.

# All randomness comes from the seed, so every run gives the same result.
seed: 42

# The box. Its restitution replaces the material's, so the walls lose nothing.
bounds: {min: [-9, -5], max: [9, 5], restitution: 1}

# What particles are made of. Choose the names yourself.
materials:
  gas:
    radius: 0.025
    mass: 1
    restitution: 0.98     # each impact between discs loses a little
    color: "#3ddc84"      # any CSS colour; a # needs quotes
    hit_color: "#ff3b3b"  # shown on contact

# What exists at time 0. With a count, `in` scatters them without overlaps.
particles:
  - material: gas
    count: 5000
    in: {box: {min: [-9, -5], max: [9, 5]}}
    velocity: {min: [-2.5, -2.5], max: [2.5, 2.5]}  # drawn anew for each disc
