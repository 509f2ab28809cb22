title: New liquid
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [4, 2.5]}

materials:
  water:
    kind: liquid
    radius: 0.02
    viscosity: 0

particles:
  - material: water
    in: {box: {min: [0, 0], max: [1.5, 1.6]}}
