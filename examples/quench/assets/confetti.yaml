title: Confetti
y_axis: down
gravity: [0, 260]
materials:
  paper:
    kind: spark
    lifetime: {min: 2.5, max: 4}
    drag: 1.8
    friction: 1
    sprite: square
    size: {min: 4, max: 7}
    opacity: [1, 1, 1, 0]
    color: {one_of: [tomato, gold, mediumspringgreen, deepskyblue, orchid]}
emitters:
  - {material: paper, bursts: {count: 350}, speed: {min: 100, max: 800}, spin: {min: -9, max: 9}}
