title: Sand pile
description: Sand pours into a heap, and chains of force light up inside it.
duration: 12
gravity: [0, -9.81]
bounds: {min: [-3.2, 0], max: [3.2, 3.6]}

materials:
  sand:
    radius: {min: 0.016, max: 0.026}  # mixed sizes, or the grains would form a crystal
    restitution: 0.2
    friction: 0.5
    rolling_friction: 0.4             # stands for angular grains; more makes a steeper heap
    color_by: pressure
    color: ["#3a3354", "#8a4a72", "#e8743c", "#ffd166", "#ffffff"]

emitters:
  - material: sand
    in: {box: {min: [-0.3, 2.7], max: [0.3, 3]}}
    rate: 300
    velocity: [0, -1.5]
    stop: 10
