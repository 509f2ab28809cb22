version: 1
title: Gas from a block
description: The same gas starts as a dense block, and expands to fill the box.
seed: 42

# Named numbers. Any number in a scene may be arithmetic over them.
# Change one from the command line: --set vars.spacing=0.1
vars:
  spacing: 0.08
  width: 100 * spacing
  height: 50 * spacing

bounds: {min: [-9, -5], max: [9, 5], restitution: 1}

materials:
  gas: {radius: 0.025, mass: 1, restitution: 0.98, color: "#3ddc84", hit_color: "#ff3b3b"}

# Without a count, `in` fills its shape with a lattice: here, 100 by 50 discs.
particles:
  - material: gas
    in: {box: {min: [-width/2, -height/2], max: [width/2, height/2]}}
    spacing: spacing
    velocity: {min: [-2.5, -2.5], max: [2.5, 2.5]}
