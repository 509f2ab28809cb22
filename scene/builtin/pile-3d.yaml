title: Heap in 3D
description: Gravel pours onto a floor, and stands at its angle of repose.
dimensions: 3
duration: 9
gravity: [0, -9.81, 0]

materials:
  gravel:
    radius: {min: 0.034, max: 0.046}
    restitution: 0.15
    friction: 0.5
    rolling_friction: 0.3  # without it, spheres roll away and the heap lies nearly flat
    color: {one_of: ["#e3b778", "#cf9a58", "#f0d3a0", "#b07c48"]}

colliders:
  - plane: {normal: [0, 1, 0]}

emitters:
  - material: gravel
    in: {cylinder: {from: [0, 1.15, 0], to: [0, 1.45, 0], radius: 0.25}}
    rate: 250
    velocity: [0, -1, 0]
    stop: 7.5

view: {center: [0, 0.35, 0], height: 2.5, pitch: 18}
