# `mote run piston --stats piston.csv` records the force on the piston as piston.force_x.
# Over the piston's length, 4, that is the pressure.
title: Piston
description: A piston squeezes a gas into a third of its room, which heats it and raises its pressure twentyfold.
duration: 10

materials:
  gas:
    radius: 0.022
    mass: 1
    restitution: 1
    color_by: speed
    color_range: {min: 0, max: 9}
    color: ["#2f5fd0", "#49b6ff", "#ffe08a", "#ff7a3c", "#ff3030"]

colliders:
  - {name: cylinder, polyline: [[5, -2], [-4, -2], [-4, 2], [5, 2]]}
  # A ball that meets a wall moving at u leaves 2u faster: that is all the heating there is.
  - name: piston
    polygon: [[3.5, -2], [3.9, -2], [3.9, -0.15], [10, -0.15], [10, 0.15], [3.9, 0.15], [3.9, 2], [3.5, 2]]
    motion: {velocity: [-5/6, 0], start: 1.5, stop: 7.5}
    color: "#66779c"

particles:
  - {material: gas, count: 1500, in: {box: {min: [-4, -2], max: [3.5, 2]}}, speed: 3}

view: {center: [0.5, 0], height: 6.2}
