title: River
description: A river parts round a boulder, and drops over a waterfall into a pool.
dimensions: 3
duration: 6
gravity: [0, -9.81, 0]
bounds: {min: [-1.2, -0.5, -3], max: [1.2, 4, 3.2], edge: [wall, wall, remove]}

materials:
  water:
    kind: liquid
    radius: 0.04
    color_by: speed  # blue while it glides, white as it falls
    color: ["#1070b8", "#2896d8", "#8fd8f5", white]
    color_range: {min: 1, max: 5.2}

colliders:
  # The beds. An anchor (&) names a value, and an alias (*) repeats it.
  - {box: {min: [-0.7, -0.5, -3], max: [0.7, 1.2, -0.4]}, color: &bed "#3c4c54"}
  - {box: {min: [-1.2, -0.5, -0.4], max: [1.2, 0, 3.2]}, color: *bed}
  # Cliffs, banks, trees and boulders.
  - {box: {min: [-9, -0.5, -5], max: [-0.7, 1.75, -0.3]}, color: &cliff "#8c806c"}
  - {box: {min: [0.7, -0.5, -5], max: [9, 1.75, -0.3]}, color: *cliff}
  - {box: {min: [-9, -0.5, -0.3], max: [-1.15, 0.4, 5]}, color: &grass "#5a8a44"}
  - {box: {min: [1.15, -0.5, -0.3], max: [9, 0.4, 5]}, color: *grass}
  - {sphere: {center: [-1.6, 1.95, -1.2], radius: 0.6}, color: &leaf "#4c8838"}
  - {sphere: {center: [-2.5, 2.1, -1.8], radius: 0.85}, color: &dark "#3a7434"}
  - {sphere: {center: [1.7, 1.9, -1.3], radius: 0.5}, color: *leaf}
  - {sphere: {center: [2.5, 2.05, -2.2], radius: 0.8}, color: *dark}
  - {box: {min: [-0.7, -0.5, -5], max: [0.7, 1.75, -3]}, color: *cliff}
  - {sphere: {center: [0.2, 1.45, -1.2], radius: 0.25}, color: &rock "#9a9080"}
  - {sphere: {center: [-0.75, 0.05, 1.5], radius: 0.36}, color: *rock}
  - {sphere: {center: [0.75, 0.05, 1.9], radius: 0.3}, color: *rock}
  - {sphere: {center: [2, 0.4, 0.2], radius: 0.45}, color: *leaf}

emitters:
  # The spring has room to spare, so that no drop is turned away.
  - {material: water, in: {box: {min: [-0.62, 1.4, -2.8], max: [0.62, 1.85, -2.2]}}, velocity: [0, 0, 2.2], rate: 1300, prewarm: 2.5}

view: {background: ["#5c9cd8", "#cfe4ee"], hide_bounds: true, center: [0, 0.8, 0.1], height: 4.2, yaw: 14, pitch: 21}
