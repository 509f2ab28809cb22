title: Rain
description: Rain slants in the wind, and splashes on an umbrella and the street.
duration: 6
gravity: [0, -9.81]

materials:
  far: {kind: spark, lifetime: 1.4, drag: 1.5, color: "#7890b8", size: 0.012, opacity: 0.8, trail: 0.09, on_hit: {remove: true}}
  drop:
    kind: spark
    lifetime: 2
    drag: 1  # against gravity, this gives a steady speed
    color: "#c4d8f8"
    size: {min: 0.012, max: 0.024}
    trail: 0.07
    # A drop that hits anything splashes, and is gone.
    on_hit:
      - {material: splash, count: 4, speed: {min: 1, max: 2.8}, direction: [0, 1], spread: 60}
      - {remove: true}
  splash: {kind: spark, lifetime: {min: 0.2, max: 0.45}, color: "#dce8ff", size: 0.016, opacity: [1, 0.8, 0], trail: 0.08}
  cloud: {kind: spark, lifetime: 6, gravity_scale: 0, sprite: puff, color: {one_of: ["#56627c", "#303a52"]}, size: {min: 1.5, max: 3}, opacity: [0, 0.8, 0.8, 0]}

colliders:
  - {plane: {normal: [0, 1]}, color: "#10151f"}
  - polygon: [[-1.5, 1.9], [-1.36, 2.3], [-1.02, 2.66], [-0.54, 2.9], [0, 2.98], [0.54, 2.9], [1.02, 2.66], [1.36, 2.3], [1.5, 1.9],
              [1.12, 2.02], [0.75, 1.9], [0.38, 2.02], [0, 1.9], [-0.38, 2.02], [-0.75, 1.9], [-1.12, 2.02]]
    color: "#e03c44"
  - {polyline: [[0, 1.9], [0, 0.5], [-0.06, 0.36], [-0.2, 0.3], [-0.34, 0.36], [-0.4, 0.5]], color: "#c8ccd4"}

forces:
  - acceleration: [-1.6, 0]  # wind
    materials: [drop, far]

emitters:
  - {material: drop, rate: 420, in: {segment: {from: [-6, 6], to: [7, 6]}}, velocity: [-1.6, -9.8], prewarm: 2}
  - {material: far, rate: 900, in: {segment: {from: [-6, 6], to: [7, 6]}}, velocity: [-1.1, -6.5], prewarm: 2}
  - {material: cloud, rate: 14, in: {box: {min: [-6, 5.1], max: [7, 5.8]}}, velocity: [-0.2, 0], prewarm: 6}

view: {background: ["#0e1424", "#2a3854"], center: [0, 2.5], height: 5.8}
