title: Wrecking ball
description: An iron ball swings on its chain through a tower of bricks.
duration: 7
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [12.8, 7.2], friction: 0.7}

materials:
  chain: {radius: 0.045, mass: 2, color: "#c3cad9"}

colliders:
  - {polygon: [[0.5, 0], [0.85, 0], [0.85, 6.75], [6.3, 6.75], [6.3, 7], [0.5, 7]], color: "#f2b84b"}
  - {capsule: {from: [0.7, 5.5], to: [1.9, 6.85], radius: 0.06}, color: "#f2b84b"}

bodies:
  - {name: ball, circle: {center: [1.95, 4.05], radius: 0.6}, mass: 2500, friction: 0.3, color: "#59627a"}
  - {box: {min: [7.4, 0], max: [8.19, 0.4]}, <<: &tan {density: 150, friction: 0.6, color: "#e08e5b"}}
  - {box: {min: [8.2, 0], max: [8.99, 0.4]}, <<: &red {density: 150, friction: 0.6, color: "#c8553d"}}
  - {box: {min: [9, 0], max: [9.79, 0.4]}, <<: *red}
  - {box: {min: [7.4, 0.4], max: [7.79, 0.8]}, <<: *red}
  - {box: {min: [7.8, 0.4], max: [8.59, 0.8]}, <<: *tan}
  - {box: {min: [8.6, 0.4], max: [9.39, 0.8]}, <<: *red}
  - {box: {min: [9.4, 0.4], max: [9.79, 0.8]}, <<: *red}
  - {box: {min: [7.4, 0.8], max: [8.19, 1.2]}, <<: *red}
  - {box: {min: [8.2, 0.8], max: [8.99, 1.2]}, <<: *red}
  - {box: {min: [9, 0.8], max: [9.79, 1.2]}, <<: *tan}
  - {box: {min: [7.4, 1.2], max: [7.79, 1.6]}, <<: *tan}
  - {box: {min: [7.8, 1.2], max: [8.59, 1.6]}, <<: *red}
  - {box: {min: [8.6, 1.2], max: [9.39, 1.6]}, <<: *red}
  - {box: {min: [9.4, 1.2], max: [9.79, 1.6]}, <<: *tan}
  - {box: {min: [7.4, 1.6], max: [8.19, 2]}, <<: *red}
  - {box: {min: [8.2, 1.6], max: [8.99, 2]}, <<: *tan}
  - {box: {min: [9, 1.6], max: [9.79, 2]}, <<: *red}
  - {box: {min: [7.4, 2], max: [7.79, 2.4]}, <<: *red}
  - {box: {min: [7.8, 2], max: [8.59, 2.4]}, <<: *red}
  - {box: {min: [8.6, 2], max: [9.39, 2.4]}, <<: *tan}
  - {box: {min: [9.4, 2], max: [9.79, 2.4]}, <<: *red}
  - {box: {min: [7.4, 2.4], max: [8.19, 2.8]}, <<: *tan}
  - {box: {min: [8.2, 2.4], max: [8.99, 2.8]}, <<: *red}
  - {box: {min: [9, 2.4], max: [9.79, 2.8]}, <<: *red}
  - {box: {min: [7.4, 2.8], max: [7.79, 3.2]}, <<: *red}
  - {box: {min: [7.8, 2.8], max: [8.59, 3.2]}, <<: *tan}
  - {box: {min: [8.6, 2.8], max: [9.39, 3.2]}, <<: *red}
  - {box: {min: [9.4, 2.8], max: [9.79, 3.2]}, <<: *red}
  - {box: {min: [7.4, 3.2], max: [8.19, 3.6]}, <<: *red}
  - {box: {min: [8.2, 3.2], max: [8.99, 3.6]}, <<: *red}
  - {box: {min: [9, 3.2], max: [9.79, 3.6]}, <<: *tan}
  - {box: {min: [7.4, 3.6], max: [7.79, 4]}, <<: *tan}
  - {box: {min: [7.8, 3.6], max: [8.59, 4]}, <<: *red}
  - {box: {min: [8.6, 3.6], max: [9.39, 4]}, <<: *red}
  - {box: {min: [9.4, 3.6], max: [9.79, 4]}, <<: *tan}
  - {box: {min: [7.4, 4], max: [8.19, 4.4]}, <<: *red}
  - {box: {min: [8.2, 4], max: [8.99, 4.4]}, <<: *tan}
  - {box: {min: [9, 4], max: [9.79, 4.4]}, <<: *red}

particles:
  # The chain's first ball is pinned to the world, and its last to the iron ball.
  - material: chain
    in: {segment: {from: [6.1, 6.7], to: [2.45, 4.37]}}
    bond: {pins: [{at: [6.1, 6.7]}, {at: [2.45, 4.37], body: ball}]}
