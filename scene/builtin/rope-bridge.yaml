title: Rope bridge
description: A bridge of planks and ropes carries crates, until a boulder drops on it.
duration: 9
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [8, 5.2]}

vars: {strength: 40000}  # the tension that breaks a rope

materials:
  rope: {radius: 0.02, mass: 0.3, color: "#e3c58b"}
  gravel: {radius: {min: 0.04, max: 0.08}, density: 300, friction: 0.6, rolling_friction: 0.3, color: {one_of: ["#7d8597", "#979dac"]}}

colliders:
  - {polygon: [[0, 0], [1.8, 0], [1.3, 1.2], [1.48, 2.4], [0, 2.43]], color: "#6b5344"}
  - {polygon: [[8, 0], [6.2, 0], [6.75, 1.3], [6.52, 2.4], [8, 2.4]], color: "#6b5344"}
  - {polygon: [[0, 3.75], [1.2, 3.85], [3.1, 4.1], [3.15, 4.18], [0, 4.3]], color: "#6b5344"}
  - {capsule: {from: [1.35, 2.4], to: [1.35, 3.45], radius: 0.05}, color: "#8a5a34"}
  - {capsule: {from: [6.65, 2.4], to: [6.65, 3.45], radius: 0.05}, color: "#8a5a34"}

bodies:
  # They all meet gravel alone, so the ropes can pass behind them.
  - {name: boulder, circle: {center: [0.45, 4.69], radius: 0.4}, mass: 700, friction: 0.8, color: "#9aa3b5", materials: gravel}
  - {box: {min: [2.5, 2.6], max: [3.0, 3.1], rotate: 15}, <<: &crate {mass: 30, friction: 0.7, color: "#e0a04a", materials: gravel}}
  - {box: {min: [4.3, 2.9], max: [4.8, 3.4], rotate: -10}, <<: *crate}
  - {box: {min: [5.2, 2.5], max: [5.6, 2.9]}, <<: *crate}
  - {name: p0, box: {min: [1.54, 2.25], max: [1.92, 2.33], rotate: -15}, <<: &plank {mass: 10, friction: 0.8, drag: 0.5, color: "#b9783f", materials: gravel}}
  - {name: p1, box: {min: [1.99, 2.14], max: [2.37, 2.22], rotate: -12}, <<: *plank}
  - {name: p2, box: {min: [2.45, 2.05], max: [2.83, 2.13], rotate: -9}, <<: *plank}
  - {name: p3, box: {min: [2.9, 1.99], max: [3.28, 2.07], rotate: -6}, <<: *plank}
  - {name: p4, box: {min: [3.36, 1.95], max: [3.74, 2.03], rotate: -3}, <<: *plank}
  - {name: p5, box: {min: [3.81, 1.94], max: [4.19, 2.02], rotate: 0}, <<: *plank}
  - {name: p6, box: {min: [4.26, 1.95], max: [4.64, 2.03], rotate: 3}, <<: *plank}
  - {name: p7, box: {min: [4.72, 1.99], max: [5.1, 2.07], rotate: 6}, <<: *plank}
  - {name: p8, box: {min: [5.17, 2.05], max: [5.55, 2.13], rotate: 9}, <<: *plank}
  - {name: p9, box: {min: [5.63, 2.14], max: [6.01, 2.22], rotate: 12}, <<: *plank}
  - {name: p10, box: {min: [6.08, 2.25], max: [6.46, 2.33], rotate: 15}, <<: *plank}
  - {name: k1, circle: {center: [2.18, 2.97], radius: 0.035}, <<: &knot {mass: 2, color: "#e3c58b", materials: gravel}}
  - {name: k3, circle: {center: [3.09, 2.65], radius: 0.035}, <<: *knot}
  - {name: k5, circle: {center: [4, 2.55], radius: 0.035}, <<: *knot}
  - {name: k7, circle: {center: [4.91, 2.65], radius: 0.035}, <<: *knot}
  - {name: k9, circle: {center: [5.82, 2.97], radius: 0.035}, <<: *knot}

joints:
  - {link: {from: [2.18, 2.97], to: [2.18, 2.18], slack: true}, bodies: [k1, p1], strength: strength / 2}
  - {link: {from: [3.09, 2.65], to: [3.09, 2.03], slack: true}, bodies: [k3, p3], strength: strength / 2}
  - {link: {from: [4, 2.55], to: [4, 1.98], slack: true}, bodies: [k5, p5], strength: strength / 2}
  - {link: {from: [4.91, 2.65], to: [4.91, 2.03], slack: true}, bodies: [k7, p7], strength: strength / 2}
  - {link: {from: [5.82, 2.97], to: [5.82, 2.18], slack: true}, bodies: [k9, p9], strength: strength / 2}

particles:
  # A bond along a line makes a rope. The planks are pinned to the lower one, and hang from the upper.
  - material: rope
    in: {polyline: [[1.5, 2.36], [2.18, 2.18], [3.09, 2.03], [4, 1.98], [4.91, 2.03], [5.82, 2.18], [6.5, 2.36]]}
    bond:
      strength: strength
      pins:
        - {at: [1.5, 2.36]}
        - {at: [6.5, 2.36]}
        - {in: {circle: {center: [1.73, 2.29], radius: 0.17}}, body: p0}
        - {in: {circle: {center: [2.18, 2.18], radius: 0.17}}, body: p1}
        - {in: {circle: {center: [2.64, 2.09], radius: 0.17}}, body: p2}
        - {in: {circle: {center: [3.09, 2.03], radius: 0.17}}, body: p3}
        - {in: {circle: {center: [3.55, 1.99], radius: 0.17}}, body: p4}
        - {in: {circle: {center: [4, 1.98], radius: 0.17}}, body: p5}
        - {in: {circle: {center: [4.45, 1.99], radius: 0.17}}, body: p6}
        - {in: {circle: {center: [4.91, 2.03], radius: 0.17}}, body: p7}
        - {in: {circle: {center: [5.36, 2.09], radius: 0.17}}, body: p8}
        - {in: {circle: {center: [5.82, 2.18], radius: 0.17}}, body: p9}
        - {in: {circle: {center: [6.27, 2.29], radius: 0.17}}, body: p10}
  - material: rope
    in: {polyline: [[1.38, 3.41], [2.18, 2.97], [3.09, 2.65], [4, 2.55], [4.91, 2.65], [5.82, 2.97], [6.62, 3.41]]}
    bond:
      strength: strength
      pins:
        - {at: [1.42, 3.38]}
        - {at: [6.58, 3.38]}
        - {at: [2.18, 2.97], body: k1}
        - {at: [3.09, 2.65], body: k3}
        - {at: [4, 2.55], body: k5}
        - {at: [4.91, 2.65], body: k7}
        - {at: [5.82, 2.97], body: k9}
  - {material: gravel, in: {box: {min: [1.9, 0], max: [6.1, 0.4]}}, count: 70}
