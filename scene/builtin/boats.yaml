title: Boats
description: A steel barge floats on the water that it keeps out. Cargo drops aboard, and the waves rock a sailing boat.
duration: 10
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [9.6, 5.4]}

materials:
  water: {kind: liquid, radius: 0.025}  # its density is 1000

colliders:
  - {polygon: [[0, 0], [0, 0.7], [1.2, 0.35], [2.6, 0.1], [4, 0]], color: &sand "#b79b68"}
  - {polygon: [[9.6, 0], [6.4, 0], [8, 0.2], [9.6, 0.6]], color: *sand}

bodies:
  # The hull is nearly eight times as dense as the water. Raise the cargo's density to sink it.
  - name: barge
    polygon: [[4.9, 2.75], [5.5, 1.55], [8.3, 1.55], [8.9, 2.75], [8.86, 2.75], [8.275, 1.59], [5.525, 1.59], [4.94, 2.75]]
    density: 7800
    friction: 0.6
    color: "#d9534a"
  - {box: {min: [5.9, 2.9], max: [6.6, 3.6], rotate: 8}, <<: &cargo {density: 350, friction: 0.6, color: "#e0a04a"}}
  - {box: {min: [7.1, 3.6], max: [7.8, 4.3], rotate: -6}, <<: *cargo}
  - {box: {min: [6.5, 4.6], max: [7.2, 5.3]}, <<: *cargo, color: "#c98a3c"}

  # A light hull and a heavy keel right the sailing boat. Each part is a body, and a slider with no travel fixes them together.
  - {name: hull, polygon: [[1.1, 2.45], [1.5, 1.9], [3.1, 1.9], [3.8, 2.5]], density: 330, color: "#f4f0e6"}
  - {name: keel, polygon: [[2.1, 1.9], [2.05, 1.4], [2.45, 1.4], [2.7, 1.9]], density: 1700, color: "#37415a"}
  - name: sails
    shapes:
      - polygon: [[1.2, 2.7], [2.45, 2.7], [2.45, 4.9]]
      - polygon: [[2.6, 2.7], [3.7, 2.62], [2.6, 4.5]]
      - capsule: {from: [2.5, 2.48], to: [2.5, 5], radius: 0.03}
    mass: 15
    color: "#ffd166"

joints:
  - {bodies: [hull, keel], slider: &fixed {direction: [0, 1], limits: [0, 0]}}
  - {bodies: [hull, sails], slider: *fixed}

particles:
  # The water is placed round the barge, and not in it.
  - {material: water, in: {polygon: [[0, 0], [9.6, 0], [9.6, 2.1], [8.58, 2.1], [8.3, 1.55], [5.5, 1.55], [5.22, 2.1], [0, 2.1]]}}
