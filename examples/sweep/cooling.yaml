title: A cooling gas
description: Balls lose energy at every impact, faster as restitution falls.
duration: 2
bounds: {min: [0, 0], max: [4, 4], edge: wrap}
materials:
  gas: {radius: 0.03, mass: 1, restitution: 0.9}
particles:
  - material: gas
    count: 300
    in: {box: {min: [0, 0], max: [4, 4]}}
    speed: 2
