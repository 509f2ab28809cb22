title: Flood
description: Water pours into a maze, fills its dead ends, and finds the way out.
duration: 16
gravity: [0, -9.81]
# What leaves the maze falls out of the world.
bounds: {min: [-1, -1], max: [14, 9], edge: remove}

materials:
  water:
    kind: liquid
    radius: 0.04
    color_by: speed
    color: ["#1f7ae0", "#35b0f2", "#a8ecff"]
    color_range: {min: 0, max: 10}

colliders:
  # A dot in the outer wall is a gap. To flood a maze of your own, replace rows with   file: my-maze.txt
  - color: "#6f84b5"
    grid:
      cell: 1
      rows:
        - "+---+ . +---+---+---+---+---+---+---+---+---+---+---+"
        - "|       |               |               |           |"
        - "+   +   +   +---+---+   +   +---+---+   +   +---+   +"
        - "|   |               |               |           |   |"
        - "+   +---+---+---+   +---+   +---+   +---+---+   +   +"
        - "|       |           |           |           |       |"
        - "+---+   +   +---+---+   +---+   +---+---+   +---+   +"
        - "|       |           |       |           |       |   |"
        - "+   +---+---+---+   +---+   +---+---+   +   +   +   +"
        - "|           |               |           |   |       |"
        - "+   +---+   +   +---+---+---+   +---+---+   +---+---+"
        - "|       |           |               |               |"
        - "+---+   +---+---+   +   +---+---+   +   +---+---+   +"
        - "|               |               |               |   ."
        - "+---+---+---+---+---+---+---+---+---+---+---+---+---+"

emitters:
  - {material: water, in: {segment: {from: [1.18, 7.8], to: [1.82, 7.8]}}, velocity: [0, -6], rate: 600}

view: {center: [6.7, 3.5], width: 14.5, height: 8.2, hide_bounds: true}
