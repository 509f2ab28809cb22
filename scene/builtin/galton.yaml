title: Galton board
description: Each bead goes left or right at every peg, and the bins fill to a bell curve.
duration: 23
gravity: [0, -9.81]
bounds: {min: [-10.5 * pitch, 0], max: [10.5 * pitch, 3.5]}

vars: {pitch: 0.168, row: 0.13}

materials:
  bead:
    radius: {min: 0.016, max: 0.018}
    restitution: 0.3  # a lively bead would skip over pegs, and widen the bell
    drag: 1.5
    color: {one_of: ["#ffc857", "#ffb03a", "#ffdf8e"]}

colliders:
  # Repeats nest: a row of 20 pegs, a staggered second row, then that pair 7 times.
  - circle: {center: [-10 * pitch, 1.55], radius: 0.042}
    repeat:
      - {count: 20, offset: [pitch, 0]}
      - {count: 2, offset: [pitch / 2, -row]}
      - {count: 7, offset: [0, 2 * row]}
    color: "#5f7fb8"
  # The walls of the bins.
  - segment: {from: [-9.5 * pitch, 0], to: [-9.5 * pitch, 1.42]}
    repeat: {count: 20, offset: [pitch, 0]}
    color: "#46587f"

emitters:
  - {material: bead, in: {segment: {from: [-0.07, 3.4], to: [0.07, 3.4]}}, velocity: [0, -1], rate: 80, stop: 19}
