# `mote run gas-spring --stats spring.csv` records the piston's height as piston.y. The total energy stays as it is.
title: Gas spring
description: A piston rides on nothing but impacts. A weight lands on it, and the gas heats as it is squeezed and cools as it springs back.
duration: 15
gravity: [0, -9.81]

materials:
  gas:
    radius: 0.016
    mass: 1
    restitution: 1
    gravity_scale: 0
    color_by: speed
    color_range: {min: 0, max: 11}
    color: ["#2f5fd0", "#49b6ff", "#ffe08a", "#ff7a3c", "#ff3030"]

colliders:
  - {polygon: [[-1.7, 4], [-1.7, -0.2], [1.7, -0.2], [1.7, 4], [1.5, 4], [1.5, 0], [-1.5, 0], [-1.5, 4]], color: "#4a5878"}

bodies:
  - {name: piston, box: {min: [-1.5, 2.8], max: [1.5, 3.1]}, mass: 450, restitution: 1, friction: 0.5, color: "#aab3c5"}
  - name: weight
    polygon: [[-0.55, 4.3], [0.55, 4.3], [0.38, 5], [0.12, 5], [0.12, 5.18], [-0.12, 5.18], [-0.12, 5], [-0.38, 5]]
    mass: 500
    friction: 0.5
    color: "#d9a441"

joints:
  - {bodies: piston, slider: {direction: [0, 1]}}

particles:
  - {material: gas, count: 1200, in: {box: {min: [-1.5, 0], max: [1.5, 2.8]}}, speed: 4.1}

view: {center: [0, 2.5], height: 5.9}
