title: Spiral chute
description: Marbles race down a chute that is made of triangles.
dimensions: 3
duration: 9
gravity: [0, -9.81, 0]

vars: {top: 1.6, drop: 0.12}  # drop is that of a quarter turn

materials:
  marble:
    radius: {min: 0.026, max: 0.034}
    restitution: 0.3
    friction: 0.15
    rolling_friction: 0.01
    color: {one_of: ["#2ec4b6", "#f2b84b", "#ef6f6c", "#f4f1ea"]}

colliders:
  # A mesh usually comes from a file: mesh: {file: chute.stl}. This one is a quarter turn, written out.
  - mesh: &quarter
      offset: [0, top, 0]
      # Each row is a section: the inner rim, the two sides of the floor, and the outer rim.
      vertices: [
        [0.45, 0.12, 0], [0.5, 0, 0], [0.72, 0.03, 0], [0.8, 0.24, 0],
        [0.435, 0.1, -0.116], [0.483, -0.02, -0.129], [0.695, 0.01, -0.186], [0.773, 0.22, -0.207],
        [0.39, 0.08, -0.225], [0.433, -0.04, -0.25], [0.624, -0.01, -0.36], [0.693, 0.2, -0.4],
        [0.318, 0.06, -0.318], [0.354, -0.06, -0.354], [0.509, -0.03, -0.509], [0.566, 0.18, -0.566],
        [0.225, 0.04, -0.39], [0.25, -0.08, -0.433], [0.36, -0.05, -0.624], [0.4, 0.16, -0.693],
        [0.116, 0.02, -0.435], [0.129, -0.1, -0.483], [0.186, -0.07, -0.695], [0.207, 0.14, -0.773],
        [0, 0, -0.45], [0, -0.12, -0.5], [0, -0.09, -0.72], [0, 0.12, -0.8],
        ]
      # Each row joins one section to the next, with six triangles.
      indices: [
        0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6,
        4, 5, 9, 4, 9, 8, 5, 6, 10, 5, 10, 9, 6, 7, 11, 6, 11, 10,
        8, 9, 13, 8, 13, 12, 9, 10, 14, 9, 14, 13, 10, 11, 15, 10, 15, 14,
        12, 13, 17, 12, 17, 16, 13, 14, 18, 13, 18, 17, 14, 15, 19, 14, 19, 18,
        16, 17, 21, 16, 21, 20, 17, 18, 22, 17, 22, 21, 18, 19, 23, 18, 23, 22,
        20, 21, 25, 20, 25, 24, 21, 22, 26, 21, 26, 25, 22, 23, 27, 22, 27, 26,
        ]
  - mesh: {<<: *quarter, rotate: [0, 90, 0], offset: [0, top - drop, 0]}
  - mesh: {<<: *quarter, rotate: [0, 180, 0], offset: [0, top - 2 * drop, 0]}
  - mesh: {<<: *quarter, rotate: [0, 270, 0], offset: [0, top - 3 * drop, 0]}
  - mesh: {<<: *quarter, rotate: [0, 0, 0], offset: [0, top - 4 * drop, 0]}
  - mesh: {<<: *quarter, rotate: [0, 90, 0], offset: [0, top - 5 * drop, 0]}
  - mesh: {<<: *quarter, rotate: [0, 180, 0], offset: [0, top - 6 * drop, 0]}
  - mesh: {<<: *quarter, rotate: [0, 270, 0], offset: [0, top - 7 * drop, 0]}
  - mesh: {<<: *quarter, rotate: [0, 0, 0], offset: [0, top - 8 * drop, 0]}
  - mesh: {<<: *quarter, rotate: [0, 90, 0], offset: [0, top - 9 * drop, 0]}
  - plane: {normal: [0, 1, 0]}
  - cone: {from: [0, 0, 0], to: [0, 0.45, 0], radii: [1, 1.25]}

emitters:
  - material: marble
    in: {box: {min: [0.53, top + 0.06, -0.15], max: [0.7, top + 0.18, -0.02]}}
    rate: 60
    velocity: [-0.3, 0, -1.6]

view: {center: [0, 0.72, 0], height: 2.9, pitch: 22}
