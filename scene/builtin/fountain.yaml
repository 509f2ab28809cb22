title: Fountain
description: A tall jet and a crown of arcs fall into a stone basin.
dimensions: 3
duration: 6
gravity: [0, -9.81, 0]

materials:
  water:
    kind: spark
    lifetime: 3
    drag: 0.1
    blend: additive
    color: ["#e0f4ff", "#70b8ff", "#3080f0"]
    size: {min: 0.03, max: 0.07}
    opacity: 0.7
    trail: 0.07
    # A drop that lands throws up spray, and is gone.
    on_hit:
      - {material: spray, count: 1, speed: {min: 0.4, max: 2}, direction: [0, 1, 0], spread: 60}
      - {remove: true}
  spray: {kind: spark, lifetime: {min: 0.2, max: 0.5}, blend: additive, color: "#b0dcff", size: 0.06, opacity: [1, 0]}

colliders:
  - {plane: {normal: [0, 1, 0]}, color: "#2c3850"}
  - {cylinder: {from: [0, 0, 0], to: [0, 0.3, 0], radius: 4.3}, color: "#7c8088"}    # the basin
  - {cylinder: {from: [0, 0, 0], to: [0, 0.31, 0], radius: 3.95}, color: "#12508c"}  # its pool
  - {cylinder: {from: [0, 0, 0], to: [0, 1.1, 0], radius: 0.25}, color: "#7c8088"}
  - {cylinder: {from: [0, 1.1, 0], to: [0, 1.25, 0], radius: 0.7}, color: "#7c8088"}

emitters:
  # Spread is the half-angle of a cone round the direction.
  - {material: water, at: [0, 1.3, 0], rate: 1800, speed: {min: 8, max: 9.8}, direction: [0, 1, 0], spread: 5, prewarm: 3}
  # A ring keeps to the cone's rim.
  - {material: water, at: [0, 1.3, 0], rate: 2200, speed: {min: 5.8, max: 6.1}, direction: [0, 1, 0], spread: 26, ring: true, prewarm: 3}

view: {background: ["#050a1c", "#16284c"], center: [0, 2.2, 0], height: 9, pitch: 14}
