title: Blast
y_axis: down
gravity: [0, 700]
materials:
  smoke: {kind: spark, lifetime: {min: 0.6, max: 1.2}, gravity_scale: -0.15, drag: 4, sprite: puff, color: ["#86604c", "#4a4a5c"], size: [24, 60], opacity: [0.45, 0.2, 0]}
  flash: {kind: spark, lifetime: 0.25, gravity_scale: 0, blend: additive, brightness: 3, color: ["#ffe0a0", "#ff6010"], size: [150, 220], opacity: [1, 0.2, 0]}
  spark:
    kind: spark
    lifetime: {min: 0.5, max: 1.6}
    restitution: 0.55
    drag: 0.8
    blend: additive
    brightness: 6
    color: [white, gold, darkorange, orangered, transparent]
    size: 4
    trail: 0.06
    on_hit: {with: water, remove: true}
emitters:
  - {material: smoke, bursts: {count: 10}, speed: {min: 20, max: 130}}
  - {material: flash, bursts: {count: 1}}
  - {material: spark, bursts: {count: 160}, speed: {min: 60, max: 480}}
