title: Campfire
description: Flames, embers and smoke rise from a heap of logs.
dimensions: 3
duration: 6
gravity: [0, -9.81, 0]

materials:
  flame:
    kind: spark
    lifetime: {min: 0.5, max: 1.05}
    gravity_scale: -0.65  # hot gas rises
    drag: 1.5
    blend: additive       # light piles up, and burns toward white
    sprite: puff
    # Lists run from birth to death: a flame cools, shrinks and fades.
    color: ["#ffb040", "#ff9028", "#f85810", "#b02004"]
    size: [0.3, 0.4, 0.24, 0.06]
    opacity: [0, 0.2, 0.3, 0.35, 0]
    trail: 0.2            # smears each puff along its path
  ember:
    kind: spark
    lifetime: {min: 1, max: 2.5}
    gravity_scale: -0.25
    drag: 1.5
    blend: additive
    color: [gold, darkorange, orangered, transparent]
    size: {min: 0.02, max: 0.045}
    brightness: 8
    trail: 0.07
  smoke: {kind: spark, lifetime: 2.5, gravity_scale: -0.15, drag: 1.5, sprite: puff, color: ["#70402a", "#3c383c"], size: [0.5, 1.8], opacity: [0, 0.16, 0.08, 0]}
  glow: {kind: spark, lifetime: 0.5, gravity_scale: 0, blend: additive, color: "#ff6418", size: 5, opacity: [0, 0.05, 0]}

colliders:
  - {plane: {normal: [0, 1, 0]}, color: "#4c2814"}
  - {cylinder: {from: [-1, 0.1, 0.3], to: [0.5, 0.25, -0.15], radius: 0.12}, color: "#8a4c24"}
  - {cylinder: {from: [1, 0.1, 0.4], to: [-0.4, 0.3, -0.2], radius: 0.12}, color: "#a05c2c"}
  - {cylinder: {from: [0.15, 0.1, 1], to: [-0.1, 0.35, -0.3], radius: 0.11}, color: "#7c4420"}
  - {cylinder: {from: [0.5, 0.1, -0.9], to: [-0.1, 0.3, 0.2], radius: 0.11}, color: "#8a4c24"}

forces:
  - turbulence: {strength: 4, size: 0.9, rate: 2}  # tears the flames into tongues
  - vortex: {strength: 0.5, radius: 0.4, pull: 1.6}  # draws them to a point
    materials: flame

emitters:
  - {material: flame, rate: 900, in: {cylinder: {from: [0, 0.2, 0], to: [0, 0.5, 0], radius: 0.55}}, spin: {min: [0, 0, -3], max: [0, 0, 3]}, prewarm: 2}
  - {material: ember, rate: 40, at: [0, 0.6, 0], speed: {min: 1, max: 3}, direction: [0, 1, 0], spread: 50, prewarm: 3}
  - {material: smoke, rate: 14, in: {sphere: {center: [0, 1.7, 0], radius: 0.25}}, velocity: [0, 1, 0], prewarm: 3}
  - {material: glow, rate: 12, at: [0, 0.7, 0], prewarm: 1}

view: {background: ["#04050c", "#0e0a0e"], center: [0, 1.25, 0], height: 3.7, pitch: 12}
