y_axis: down
gravity: [0, 600]
bounds: {min: [10, 50], max: [390, 400]}
materials:
  marble:
    radius: {min: 5, max: 9}
    restitution: 0.7
    friction: 0.2
    color: {one_of: [tomato, gold, mediumspringgreen, deepskyblue, orchid]}
  spark: {kind: spark, lifetime: {min: 0.3, max: 0.7}, restitution: 0.5, blend: additive, brightness: 4, color: [white, orange, transparent], trail: 0.05}
particles:
  - {material: marble, count: 200, in: {box: {min: [10, 200], max: [390, 400]}}}
colliders:
  - name: paddle
    circle: {center: [200, 120], radius: 28}
    color: "#dfe6f5"
    on_hit: {with: marble, material: spark, count: 6, speed: {min: 60, max: 260}, min_speed: 150}
