title: Brazil nut effect
description: Shake a box of grains, and the large ball rises to the top, though it is no lighter.
duration: 12
gravity: [0, -9.81]

# Grains leave the floor when amplitude × (2π / period)² is more than gravity. Here it is 2.4 times.
vars: {amplitude: 0.06, period: 0.32}

materials:
  grain: {radius: {min: 0.014, max: 0.021}, restitution: 0.4, friction: 0.5, color: {one_of: ["#5b7fc7", "#4a6cb3", "#7c9bdb"]}}
  nut: {radius: 0.17, restitution: 0.4, friction: 0.5, color: "#f5a13c"}

colliders:
  - name: box
    polyline: [[-0.6, 1.5], [-0.6, 0], [0.6, 0], [0.6, 1.5]]
    friction: 0.6  # rough walls drive grains down at the sides and up in the middle
    motion: {oscillate: {amplitude: [0, amplitude], period: period}, start: 1}

particles:
  - {material: nut, at: [0, 0.18]}
  - {material: grain, in: {box: {min: [-0.6, 0], max: [0.6, 1.35]}}}

view: {center: [0, 0.75], height: 1.8}
