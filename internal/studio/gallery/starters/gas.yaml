title: New gas
bounds: {min: [-4, -2.5], max: [4, 2.5]}

materials:
  gas:
    radius: 0.05
    restitution: 1
    color_by: speed

particles:
  - material: gas
    count: 500
    in: {box: {min: [-4, -2.5], max: [4, 2.5]}}
    speed: 2
