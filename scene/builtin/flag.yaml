title: Flag
description: A cloth pinned to a pole flies in a gusty wind.
dimensions: 3
duration: 8
gravity: [0, -9.81, 0]

vars: {wind: 12}

materials:
  red: {radius: 0.03, mass: 0.001, color: "#e63946"}
  gold: {radius: 0.03, mass: 0.001, color: "#ffd166"}

colliders:
  - {plane: {normal: [0, 1, 0]}, color: "#5d8a4a"}
  - {name: pole, cylinder: {from: [0, 0, 0], to: [0, 4.5, 0], radius: 0.035}, color: "#d8dde6"}
  - {sphere: {center: [0, 4.55, 0], radius: 0.08}, color: "#ffd166"}

forces:
  - drag: {rate: 4, wind: [wind, 2.3, 0]}
  # The eddies drift downwind, and send ripples along the cloth.
  - {turbulence: {strength: 40, size: 0.55, rate: 1}, motion: {velocity: [2.5, 0, 0]}}

particles:
  # A bond on a flat box makes a cloth. A little bending keeps its weave square.
  - material: red
    in: {box: {min: [0.04, 2.6, 0], max: [2.44, 4.12, 0]}}
    bond: {bending: 0.1, damping: 0.2, pins: [{in: {box: {min: [0, 0, -1], max: [0.1, 5, 1]}}, collider: pole}]}
  - material: gold
    in: {box: {min: [0.04, 4.24, 0], max: [2.84, 4.42, 0]}}
    bond: {bending: 0.02, damping: 0.2, pins: [{in: {box: {min: [0, 0, -1], max: [0.1, 5, 1]}}, collider: pole}]}

view: {background: ["#3f7fd0", "#a9d1f5"], center: [1.3, 3.45, 0], height: 2.9, yaw: 20, pitch: 4}
