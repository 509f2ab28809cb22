# What things are made of, in pixels. The ground, and what lies in it or on it, are in level.tmx.
y_axis: down
gravity: [0, 700]
bounds: {min: [0, 0], max: [3840, 540]}
materials:
  water: {kind: liquid, radius: 3.5, report: true, on_hit: {with: lava, become: steam}}
  lava: {kind: liquid, radius: 3.5, density: 2400, viscosity: 60, color: "#f03c0c", on_hit: {with: water, become: stone}}
  stone: {radius: 3.5, density: 3200, friction: 0.6, rolling_friction: 0.2, color: {one_of: ["#6f6878", "#57515f", "#857e8c"]}}
  sand:
    radius: {min: 2.5, max: 3.1}
    density: 2600
    friction: 0.4
    rolling_friction: 0.05
    color: {one_of: ["#e9c880", "#dcb468", "#c99c54"]}
    report: true
  bomb:
    radius: 6
    density: 6000
    lifetime: 2.5
    color: "#ff6a3c"
    outline: "#ffe2a8"
    trail: 0.12
    on_hit:
      - {remove: true}
      - {with: lava, remove: true}
      - {with: water, material: spray, count: 24, speed: {min: 80, max: 260}, direction: [0, -1], spread: 40}
    report: true
  spray: {kind: spark, lifetime: 1, color: "#bfe0ff", size: 3, on_hit: {with: water, remove: true}}
  rubble: {kind: spark, lifetime: {min: 0.8, max: 1.6}, restitution: 0.3, friction: 0.6, size: {min: 5, max: 11}, opacity: [1, 1, 1, 0]}
  steam: {kind: spark, lifetime: {min: 0.7, max: 1.4}, gravity_scale: -0.4, drag: 4, sprite: puff, color: "#dfe8ff", size: [12, 44], opacity: [0.25, 0.08, 0]}
  splinter:
    kind: spark
    lifetime: {min: 1, max: 2}
    restitution: 0.3
    friction: 0.6
    sprite: square
    size: {min: 3, max: 7}
    opacity: [1, 1, 1, 0]
    color: {one_of: ["#c48442", "#8c582e", "#e2a862"]}
colliders:
  # A wheel of six arms.
  - {box: {min: [298, 376], max: [398, 384]}, motion: {spin: -1.6}, color: "#8c96b8"}
  - {box: {min: [298, 376], max: [398, 384], rotate: 60}, motion: {spin: -1.6}, color: "#8c96b8"}
  - {box: {min: [298, 376], max: [398, 384], rotate: 120}, motion: {spin: -1.6}, color: "#8c96b8"}
  - {circle: {center: [348, 380], radius: 13}, color: "#e2b056"}
