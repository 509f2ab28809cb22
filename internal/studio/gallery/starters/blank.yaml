title: New scene
gravity: [0, -9.81]
view: {center: [0, 2], height: 5}
