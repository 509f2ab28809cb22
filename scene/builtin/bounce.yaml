version: 1
title: Bouncing ball
description: One ball is thrown sideways, and loses 5% of its speed at each bounce until it stops bouncing.

# Units are yours to choose. These could be pixels and seconds.
gravity: [0, -9.8]
step: 0.1
duration: 400

# Try euler, which gains energy, or the default, verlet. To see the difference:
#   mote run bounce --set integrator=euler --stats energy.csv
integrator: semi-implicit-euler

# The walls have no restitution of their own, so the ball's is used.
bounds: {min: [0, 0], max: [890, 500]}

materials:
  # A trail draws the path of the last so many seconds.
  ball: {radius: 12, mass: 1, restitution: 0.95, color: "#ffb703", trail: 30}

# `at` places one particle.
particles:
  - {material: ball, at: [40, 450], velocity: [15, 0]}
