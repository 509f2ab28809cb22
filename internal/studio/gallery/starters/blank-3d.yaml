title: New scene
dimensions: 3
gravity: [0, -9.81, 0]
view: {center: [0, 1.5, 0], height: 5}

colliders:
  - plane: {normal: [0, 1, 0]}
