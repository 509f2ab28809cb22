version: 1
title: Out of the maze
description: A crowd of balls, lost all over a maze, streams to the one way out.
# The last of them is out within 15 seconds.
duration: 10

materials:
  lost: &ball
    radius: {min: 0.05, max: 0.075}
    restitution: 0.3
    color: {one_of: ["#4cc9f0", "#5ee6c8", "#7aa2ff"]}
    trail: 0.25
  free: {<<: *ball, color: {one_of: ["#ffd166", "#ffa94d", "#ff7b8b"]}}

# A grid is rows of 0 and 1, rows of # and dots, or a drawing like this one.
# G is the goal, and the dot beside it is a gap in the outer wall.
# To use a maze of your own, replace rows with   file: my-maze.txt
colliders:
  - color: "#6f84b5"
    grid: &maze
      cell: 1
      origin: [0, 0]
      rows:
        - "+---+---+---+---+---+---+---+---+---+---+---+---+---+"
        - "|       |   |               |       |               |"
        - "+   +---+   +   +   +---+   +   +---+   +---+   +   +"
        - "|   |           |   |       |   |       |   |   |   |"
        - "+   +   +---+---+   +---+   +   +   +---+   +   +---+"
        - "|   |   |       |   |   |       |       |   |   |   |"
        - "+   +   +   +   +   +   +---+---+---+   +   +   +   +"
        - "|   |       |   |   |                       |       |"
        - "+   +   +---+---+   +---+---+   +---+---+---+   +---+"
        - "|       |       |           |   |   |   |         G ."
        - "+   +---+   +   +   +---+   +   +   +   +   +   +   +"
        - "|       |   |   |       |           |       |   |   |"
        - "+---+---+   +---+---+   +---+---+---+---+---+   +---+"
        - "|       |               |           |       |       |"
        - "+---+   +   +   +---+   +   +---+---+---+   +---+---+"
        - "|   |   |   |   |           |       |           |   |"
        - "+   +   +---+   +   +---+---+   +   +   +---+   +   +"
        - "|               |               |       |           |"
        - "+---+---+---+---+---+---+---+---+---+---+---+---+---+"

forces:
  # From every cell, follow leads by the shortest way to the goal.
  - follow: {grid: *maze, speed: 3}
  # Outside, the crowd gathers and circles.
  - {vortex: {center: [15.2, 4.5], radius: 1.2, strength: 3.2, pull: 6}, materials: free}
  - {drag: {rate: 1.6}, materials: free}

zones:
  - in: {box: {min: [13, 0], max: [14, 9]}}
    materials: lost
    become: free

# Placement keeps clear of the walls.
particles:
  - {material: lost, count: 600, in: {box: {min: [0, 0], max: [13, 9]}}}

view: {center: [8.6, 4.5], width: 18.2, height: 10}
