title: Flame
y_axis: down
gravity: [0, -260]
materials:
  flame:
    kind: spark
    lifetime: {min: 0.35, max: 0.75}
    drag: 1.5
    blend: additive
    sprite: puff
    color: ["#ffc050", "#ff9028", "#f85810", "#b02004"]
    size: [18, 22, 13, 3]
    opacity: [0, 0.55, 0.6, 0.6, 0]
  ember: {kind: spark, lifetime: {min: 0.8, max: 1.8}, drag: 2.5, blend: additive, brightness: 8, color: [gold, orangered, transparent], size: 3, trail: 0.08}
  glow: {kind: spark, lifetime: 0.6, gravity_scale: 0, blend: additive, color: "#ff6418", size: 260, opacity: [0, 0.1, 0]}
forces:
  - turbulence: {strength: 150, size: 45, rate: 2}
emitters:
  - {material: flame, rate: 130, in: {segment: {from: [-9, 0], to: [9, 0]}}, spin: {min: -3, max: 3}, prewarm: 1}
  - {material: ember, rate: 7, at: [0, -10], speed: {min: 30, max: 90}, direction: [0, -1], spread: 50, prewarm: 2}
  - {material: glow, rate: 5, at: [0, -14], prewarm: 1}
