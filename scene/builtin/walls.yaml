version: 1
title: Points among walls
description: Three bursts of points bounce among segments and circles, and none leaks through.
duration: 2
bounds: {min: [-8, -4.5], max: [8, 4.5]}

# Sparks hit walls, but not each other. Without a radius they are true points.
# &point names a mapping, and <<: *point copies its keys.
materials:
  amber: &point {kind: spark, restitution: 1, color: "#ffb703"}
  blue: {<<: *point, color: "#4cc9f0"}
  rose: {<<: *point, color: "#ff5d8f"}

# Each collider is one shape. Segments are infinitely thin and two-sided, and
# paths are swept, so no speed carries a point through one.
colliders:
  - segment: {from: [-6.5, 2], to: [-4, 3.4]}
  - segment: {from: [-1.6, -3.2], to: [-0.6, -0.6]}
  - segment: {from: [5.2, -3.4], to: [7, -1.6]}
  - polyline: [[0.6, 3.5], [2.4, 3.7], [3.6, 2.7]]
  - circle: {center: [-2.4, 1], radius: 0.9}
  - circle: {center: [2.2, -0.4], radius: 1.2}
  - circle: {center: [-5.8, -2.9], radius: 0.6}
  - circle: {center: [6.2, 2.6], radius: 0.7}

# Many sparks may start at one point. With one speed they spread as a ring,
# which the walls fold like a wave.
particles:
  - {material: amber, at: [-4.6, -0.6], count: 6000, speed: 2.4}
  - {material: blue, at: [4.8, 0.2], count: 6000, speed: 2.4}
  # A direction and a spread, in degrees to each side, make a fan.
  - {material: rose, at: [0, 2.6], count: 3000, speed: 2.4, direction: [0, -1], spread: 70}
