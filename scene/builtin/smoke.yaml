title: Smoke
description: A chimney's plume billows, and leans with the wind.
duration: 8

materials:
  smoke:
    kind: spark
    lifetime: {min: 5, max: 8}
    sprite: puff
    color: ["#2c2a2e", "#5c5a60", "#96949c", "#b8b4bc"]  # it thins to grey
    size: [{min: 0.3, max: 0.6}, {min: 0.7, max: 1.8}, {min: 1.2, max: 2.8}, {min: 1.8, max: 3.8}]
    opacity: [0.8, 0.55, 0.3, 0.12, 0]

colliders:
  - polygon: [[-12, -1], [-12, 0.5], [-6.5, 0.5], [-6.5, 1.2], [-4.4, 1.2], [-4.28, 3], [-3.82, 3], [-3.7, 1], [-2.6, 1.6], [-2.6, 1],
              [-1.5, 1.6], [-1.5, 1], [-0.4, 1.6], [-0.4, 0.6], [2, 0.6], [2, 0.3], [12, 0.3], [12, -1]]
    color: "#1c1820"

forces:
  - drag: {rate: 0.8, wind: [1.7, 0.3]}  # velocities tend to the wind's
  - turbulence: {strength: 0.7, size: 2, rate: 0.4}

emitters:
  - material: smoke
    rate: 55
    in: {segment: {from: [-4.15, 3.02], to: [-3.95, 3.02]}}
    speed: {min: 1.5, max: 2.3}
    direction: [0, 1]
    spread: 24
    spin: {min: -0.7, max: 0.7}  # each puff rolls, in radians per second
    prewarm: 8

view: {background: ["#4a6c9c", "#c8a8a0", "#f8c888"], center: [0.5, 4.3], height: 8.6}
