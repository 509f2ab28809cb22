title: River
description: A river parts round boulders, and drops over a waterfall into a pool.
dimensions: 3
duration: 8
gravity: [0, -9.81, 0]
bounds: {min: [-1.3, -0.5, -3], max: [1.3, 4, 2.6], edge: [wall, wall, remove]}

materials:
  water:
    kind: liquid
    radius: 0.04
    color_by: speed  # blue while it glides, white as it falls
    color: ["#1878c0", "#2f9fdc", "#9adcf5", white]
    color_range: {min: 1, max: 6}

colliders:
  - {box: {min: [-0.8, -0.5, -3], max: [0.8, 1.5, -0.4]}, color: "#6c6658"}  # the upper bed
  - {box: {min: [-1.3, -0.5, -0.4], max: [1.3, 0, 2.6]}, color: "#6c6658"}   # the lower bed
  # Banks and boulders. An anchor (&) names a value, and an alias (*) repeats it.
  - {box: {min: [-2.6, -0.5, -3], max: [-0.8, 1.9, -0.3]}, color: &grass "#5a8a44"}
  - {box: {min: [0.8, -0.5, -3], max: [2.6, 1.9, -0.3]}, color: *grass}
  - {box: {min: [-2.6, -0.5, -0.3], max: [-1.25, 0.35, 2.6]}, color: *grass}
  - {box: {min: [1.25, -0.5, -0.3], max: [2.6, 0.35, 2.6]}, color: *grass}
  - {sphere: {center: [0.25, 1.6, -1.2], radius: 0.26}, color: &rock "#9a9080"}
  - {sphere: {center: [-0.7, 0.05, 1.7], radius: 0.4}, color: *rock}
  - {sphere: {center: [0.75, 0, 2], radius: 0.33}, color: *rock}

emitters:
  # The spring is 1.6 wide and 0.24 deep. Its rate is area × speed / (2 × radius)³.
  - {material: water, in: {box: {min: [-0.8, 1.5, -2.9], max: [0.8, 1.74, -2.9]}}, velocity: [0, 0, 1.8], rate: 1350, prewarm: 3}

view: {background: ["#5c9cd8", "#cfe4ee"], hide_bounds: true, center: [0, 0.7, 0], height: 4.9, yaw: 24, pitch: 27}
