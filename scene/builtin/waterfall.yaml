title: Waterfall
description: A river runs over a cliff, and bursts into spray and mist.
dimensions: 3
duration: 6
gravity: [0, -9.81, 0]

materials:
  river:
    kind: spark
    lifetime: 3.5
    radius: 0.03
    color_by: speed  # blue while it glides, white as it falls
    color: ["#2a78b8", "#8cc8ec", "#e4f4ff", white]
    color_range: {min: 2, max: 9}
    sprite: puff
    size: {min: 0.06, max: 0.26}
    opacity: [0, 0.4, 0.4, 0.4, 0.4, 0.4]
    brightness: 1.2
    trail: 0.3
  spray: {kind: spark, lifetime: {min: 0.3, max: 0.9}, drag: 1, color: white, softness: 1, size: 0.05, opacity: [0.9, 0.6, 0]}
  foam: {kind: spark, lifetime: 3, gravity_scale: 0, drag: 0.5, color: "#d8f0ff", softness: 1, size: {min: 0.04, max: 0.1}, opacity: [0.5, 0]}
  mist: {kind: spark, lifetime: 2.2, gravity_scale: -0.04, drag: 1.2, sprite: puff, color: "#eef8ff", size: [0.8, 2.4], opacity: [0, 0.4, 0.15, 0]}

colliders:
  - box: {min: [-30, -1, -6], max: [30, 0, 20]}
    color: "#1c7090"
    # Water that reaches the pool becomes spray.
    on_hit:
      - {material: spray, speed: {min: 1, max: 6.5}, direction: [0, 1, 0.4], spread: 60, min_speed: 6}
      - {remove: true}
  - {box: {min: [-2, 0, -7], max: [2, 5, 0]}, color: "#3474a4"}  # the river's bed
  # Cliffs, trees and boulders. An anchor (&) names a value, and an alias (*) repeats it.
  - {box: {min: [-7, 0, -7], max: [-2, 5.3, 0.5]}, color: &rock "#8c806c"}
  - {box: {min: [2, 0, -7], max: [6, 5.3, 0.3]}, color: *rock}
  - {box: {min: [-18, -1, -7], max: [-6, 6, 1], rotate: [0, 15, 0]}, color: *rock}
  - {box: {min: [5.5, -1, -7], max: [16, 4.7, 1], rotate: [0, -15, 0]}, color: *rock}
  - {box: {min: [-6.5, -1, -1], max: [-3.2, 3, 1.4], rotate: [-6, 25, 4]}, color: *rock}
  - {box: {min: [3.2, -1, -1], max: [6, 2.2, 1.3], rotate: [-8, -30, 0]}, color: *rock}
  - {sphere: {center: [-3.3, 5.5, -0.8], radius: 1.1}, color: &leaf "#4c8838"}
  - {sphere: {center: [-4.8, 5.8, -1.8], radius: 1.5}, color: "#3a7434"}
  - {sphere: {center: [-3.6, 5.8, -5.5], radius: 1.5}, color: "#3a7434"}
  - {sphere: {center: [3.6, 5.4, -1], radius: 1}, color: *leaf}
  - {sphere: {center: [4.8, 5.5, -3.5], radius: 1.6}, color: "#3a7434"}
  - {sphere: {center: [7.4, 4.9, -2], radius: 1.2}, color: *leaf}
  - {sphere: {center: [0.7, 4.9, -1.2], radius: 0.25}, color: *rock}
  - {sphere: {center: [-3.8, -0.2, 3], radius: 0.8}, color: *rock}
  - {sphere: {center: [4, -0.2, 3], radius: 0.6}, color: *rock}

forces:
  - turbulence: {strength: 0.3, size: 0.8}

emitters:
  - {material: river, rate: 1500, in: {box: {min: [-1.9, 5.04, -4], max: [1.9, 5.1, -3.5]}}, velocity: {min: [0, 0, 2.2], max: [0, 0, 2.8]}, prewarm: 4}
  - {material: mist, rate: 45, in: {box: {min: [-2, 0.1, 2.4], max: [2, 0.4, 3.4]}}, speed: 1.2, direction: [0, 1, 0], spread: 70, prewarm: 3}
  - {material: foam, rate: 600, in: {box: {min: [-2, 0.02, 2], max: [2, 0.03, 3]}}, speed: {min: 0.5, max: 2}, direction: [0, 1, 0], spread: 90, ring: true, prewarm: 3}

view: {background: ["#5c9cd8", "#cfe4ee"], center: [0, 2.6, 1], height: 10.3, yaw: 20, pitch: 17}
