title: New grains
gravity: [0, -9.81]
bounds: {min: [-2.5, 0], max: [2.5, 3]}

materials:
  sand:
    radius: {min: 0.025, max: 0.04}
    friction: 0.5
    rolling_friction: 0.3
    color: {one_of: [burlywood, tan, wheat]}

emitters:
  - material: sand
    in: {box: {min: [-0.25, 2.6], max: [0.25, 2.9]}}
    rate: 100
    stop: 12
