title: Conveyor belts
description: Belts carry beads to and fro, and a fast one throws them up through a one-way shelf.
duration: 16
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [8, 4.5], edge: remove}

vars: {speed: 1.2}

materials:
  bead: {radius: {min: 0.03, max: 0.045}, restitution: 0.1, friction: 0.8, rolling_friction: 0.6, color: {one_of: ["#ffb703", "#fb8500", "#8ecae6", "#f1faee"]}}

colliders:
  # A belt drags by friction. Its surface slides, and its shape stays put.
  - {name: top, capsule: {from: [0.6, 3.6], to: [3.4, 3.5], radius: 0.1}, surface_velocity: [speed, 0], color: "#3d5a80"}
  - {capsule: {from: [1.6, 2.5], to: [4.6, 2.6], radius: 0.1}, surface_velocity: [-speed, 0], color: "#3d5a80"}
  - {capsule: {from: [0.4, 1.1], to: [2.4, 0.6], radius: 0.1}, surface_velocity: [3, 0], color: "#3d5a80"}
  - {polyline: [[2.3, 0.45], [3.4, 0.3], [4.2, 0.35], [4.7, 0.55], [5.05, 0.85], [5.3, 1.25]], surface_velocity: [6, 3.5], friction: 3, color: "#ee6c4d"}
  # The beads come up through the shelf, and cannot fall back.
  - {capsule: {from: [5.3, 2], to: [7.3, 1.85], radius: 0.03}, one_way: [0, 1], surface_velocity: [speed / 2, 0], color: "#80ed99"}

emitters:
  - {material: bead, in: {box: {min: [0.7, 4], max: [1.3, 4.4]}}, rate: 35}
