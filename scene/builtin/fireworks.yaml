title: Fireworks
description: Rockets climb and burst into stars, which die in glitter.
dimensions: 3
duration: 6
gravity: [0, -3, 0]

materials:
  rocket:
    kind: spark
    lifetime: {min: 1.2, max: 1.7}
    blend: additive
    color: {one_of: ["#ff3850", "#ffb030", "#38e080", "#4090ff", "#d050ff"]}
    size: 0.14
    brightness: 5
    trail: 0.5
    # A dying particle can spawn others. With no direction, they fly every way.
    on_death:
      - {material: star, count: 200, speed: {min: 6, max: 7.2}, inherit_velocity: 0.2}
      - {material: heart, count: 70, speed: {min: 1.5, max: 2.6}, inherit_velocity: 0.2}
      - {material: flash}
  star:
    kind: spark
    lifetime: {min: 1.3, max: 1.9}
    drag: 1.8
    gravity_scale: 0.45
    blend: additive
    color: inherit  # from its rocket
    size: [0.13, 0.08]
    opacity: [1, 1, 0.6, 0]
    brightness: 6
    trail: 0.8
    on_death: {material: glitter, count: 2, speed: 0.5}
  heart: {kind: spark, lifetime: {min: 0.9, max: 1.4}, drag: 1.8, gravity_scale: 0.45, blend: additive, color: [white, gold, transparent], size: 0.1, brightness: 5, trail: 0.3}
  glitter: {kind: spark, lifetime: {min: 0.3, max: 0.8}, drag: 3, blend: additive, color: "#ffe0a0", size: 0.07, opacity: [0, 1, 0.2, 0.7, 0], brightness: 4}
  flash: {kind: spark, lifetime: 0.5, gravity_scale: 0, blend: additive, color: inherit, size: 10, opacity: [0.25, 0.05, 0]}

emitters:
  - {material: rocket, rate: 3.5, in: {segment: {from: [-9, 0, 0], to: [9, 0, 0]}}, speed: {min: 6.5, max: 9}, direction: [0, 1, 0], spread: 10, prewarm: 4}

view: {background: ["#02030c", "#0a0c28", "#281838"], center: [0, 7.3, 0], width: 16, height: 14.5, yaw: 0, pitch: 0}
