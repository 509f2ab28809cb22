title: Reactions
description: Lava and water make stone and steam. Embers go out in the pool, and a boulder makes a splash.
duration: 9
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [6, 3.4]}

materials:
  water:
    kind: liquid
    radius: 0.02
    on_hit: {with: lava, become: steam}
  lava:
    kind: liquid
    radius: 0.02
    density: 2500
    viscosity: 0.03
    color: "#ff5a14"
    on_hit: {with: water, become: stone}
  stone: {radius: 0.02, density: 3200, friction: 0.7, rolling_friction: 0.3, color: {one_of: ["#4a4448", "#6b6266", "#7d7472"]}}
  steam: {kind: spark, lifetime: {min: 1, max: 2}, gravity_scale: -0.2, drag: 2, sprite: puff, color: "#e4ecf4", size: [0.08, 0.6], opacity: [0.35, 0.2, 0]}
  ember:
    kind: spark
    lifetime: 2.5
    restitution: 0.4
    blend: additive
    brightness: 4
    color: [white, gold, orangered]
    size: 0.02
    trail: 0.05
    on_hit: {with: water, remove: true}
  boulder:
    radius: 0.14
    density: 2600
    friction: 0.5
    color: "#a89c8c"
    on_hit: {with: water, min_speed: 1, material: spray, count: 90, speed: {min: 1.5, max: 4.5}, direction: [0, 1], spread: 50}
  spray: {kind: spark, lifetime: 1.2, color: "#cfe8ff", size: 0.025, trail: 0.03, on_hit: {with: water, remove: true}}

colliders:
  - {polygon: [[0, 0], [2.6, 0], [1.9, 1.05], [1.1, 1.5], [0, 1.9]], color: "#2c2630"}

particles:
  - {material: water, in: {box: {min: [1.9, 0], max: [6, 0.9]}}}

emitters:
  - {material: lava, rate: 110, at: [0.3, 2], velocity: [1, 0]}
  - {material: ember, rate: 70, at: [0.3, 2.05], speed: {min: 3.5, max: 6}, direction: [1, 0.8], spread: 16}
  - {material: boulder, rate: 0.6, in: {segment: {from: [4.2, 3.2], to: [5.5, 3.2]}}}

view: {background: ["#120e18", "#2b2230"]}
