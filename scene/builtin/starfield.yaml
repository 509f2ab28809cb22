title: Starfield
description: Stars stream past a ship at speed.
dimensions: 3
duration: 6

vars: {speed: 24, depth: 80}

materials:
  star:
    kind: spark                     # sparks ignore each other, so they are cheap
    lifetime: (depth + 14) / speed  # long enough to pass the camera
    blend: additive                 # adds light, instead of covering
    color: {one_of: [white, "#bcd4ff", "#7fa8ff", "#7fa8ff", "#ffd9a8"]}
    size: {min: 0.08, max: 0.3}
    opacity: [0, 0.5, 1, 1]         # a list is a curve over life: they fade in
    brightness: 5
    trail: 0.16                     # seconds of path to draw
  nebula:
    kind: spark
    lifetime: 6
    blend: additive
    sprite: puff
    color: {one_of: ["#5a2ca0", "#1c48b0", "#a02c78"]}
    size: {min: 30, max: 60}
    opacity: [0, 0.09, 0]

# Prewarm begins as if the emitter had been running for that many seconds.
emitters:
  - material: star
    rate: 520
    in: {box: {min: [-45, -28, -depth], max: [45, 28, -depth + 1]}}
    velocity: [0, 0, speed]
    prewarm: 4
  - material: nebula
    rate: 6
    in: {box: {min: [-80, -10, -depth], max: [80, 10, -depth + 1], rotate: [0, 0, 20]}}
    velocity: [0, 0, 2]
    prewarm: 6

# With no yaw or pitch, the camera looks along -z.
view: {background: "#02030a", center: [0, 0, 0], height: 20, yaw: 0, pitch: 0, fov: 70}
