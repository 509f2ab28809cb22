# For a game: mote render explosion -o sheet.png --sheet 6x4 --duration 2.4 --transparent
title: Explosion
description: A flash, a fireball, flying embers and smoke.
duration: 0.6
gravity: [0, -4]

# An effect is layers. In 2D, later materials lie over earlier ones.
materials:
  smoke:
    kind: spark
    lifetime: {min: 1.6, max: 2.4}
    drag: 4               # thrown out fast, then stopped by the air
    gravity_scale: -0.4   # negative rises
    sprite: puff
    color: ["#e06c20", "#54382c", "#443c3c", "#44424a", "#44424a"]  # a gradient over life
    size: [{min: 0.5, max: 1.2}, {min: 1, max: 2.4}, {min: 1.8, max: 3}]
    opacity: [0.7, 0.7, 0.35, 0]
  fireball:
    kind: spark
    lifetime: {min: 0.7, max: 1.6}
    drag: 4.5
    gravity_scale: -0.4
    blend: additive
    sprite: puff
    color: ["#ffd890", "#ff9424", "#f04c0c", "#601004"]
    size: [{min: 0.5, max: 1}, {min: 1, max: 1.7}, {min: 1, max: 1.9}]
    opacity: [0.8, 0.6, 0.25, 0]
  ember:
    kind: spark
    lifetime: {min: 0.6, max: 2}
    drag: 1.6
    blend: additive
    color: [white, "#ffb040", orangered, transparent]
    size: {min: 0.05, max: 0.14}
    brightness: 6
    trail: 0.25
  flash: {kind: spark, lifetime: 0.35, gravity_scale: 0, blend: additive, color: "#ffd8a0", size: [5, 14], opacity: [1, 0.2, 0], brightness: 6}

forces:
  - turbulence: {strength: 4, size: 2}

particles:
  - {material: flash, at: [0, 0]}

# A burst fires at its time, 0 by default, and may repeat.
emitters:
  - {material: flash, at: [0, 0], bursts: {time: 3, count: 1, every: 3}}
  - {material: smoke, at: [0, 0], bursts: {count: 110, every: 3}, speed: {min: 7, max: 16}, spin: {min: -1, max: 1}}
  - {material: fireball, at: [0, 0], bursts: {count: 200, every: 3}, speed: {min: 1, max: 14}, spin: {min: -2, max: 2}}
  - {material: ember, at: [0, 0], bursts: {count: 160, every: 3}, speed: {min: 3, max: 17}}

view: {background: ["#07080f", "#151018"], center: [0, 0.3], width: 11, height: 11}
