title: Dam break
description: A wall of water is let go, and crashes into the far side of its tank.
duration: 8
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [8, 4.2]}

materials:
  # A radius is all that water needs. A smaller one gives finer spray, and takes longer.
  water:
    kind: liquid
    radius: 0.0175
    color_by: speed  # try pressure, or remove the three colour keys for plain water
    color: ["#1f7ae0", "#2fa4f0", "#8fe0fa"]
    color_range: {min: 0, max: 9}

colliders:
  - polygon: [[5, 0], [5.5, 0.42], [5.7, 0.42], [5.7, 0]]

particles:
  - {material: water, in: {box: {min: [0, 0], max: [2.4, 3]}}}

# To see what the surface is made of, add   view: {show_particles: true}
