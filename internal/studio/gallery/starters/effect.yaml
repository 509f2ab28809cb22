title: New effect
gravity: [0, -9.81]
view: {center: [0, 2], height: 5}

materials:
  spark:
    kind: spark
    lifetime: {min: 0.8, max: 1.6}
    blend: additive
    # Lists run from birth to death.
    color: [white, gold, orangered]
    size: [0.16, 0.04]
    brightness: 3
    trail: 0.08

emitters:
  - material: spark
    at: [0, 0]
    rate: 200
    speed: {min: 5, max: 8.5}
    direction: [0, 1]
    spread: 18
