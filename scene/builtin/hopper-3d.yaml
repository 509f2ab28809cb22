title: Hopper
description: A gate opens under a funnel, and its beads drain into a dish.
dimensions: 3
duration: 8
gravity: [0, -9.81, 0]

vars: {opening: 0.22}  # the outlet's radius

materials:
  teal: {radius: {min: 0.034, max: 0.04}, restitution: 0.3, friction: 0.35, rolling_friction: 0.1, color: {one_of: ["#2ec4b6", "#5fdccf"]}}
  gold: {radius: {min: 0.034, max: 0.04}, restitution: 0.3, friction: 0.35, rolling_friction: 0.1, color: {one_of: ["#f2b84b", "#f7cf78"]}}

colliders:
  - plane: {normal: [0, 1, 0]}
  # A cone is open at both ends. With equal radii it is a pipe.
  - {name: funnel, cone: {from: [0, 0.9, 0], to: [0, 1.5, 0], radii: [opening, 0.62]}}
  - cone: {from: [0, 1.5, 0], to: [0, 2.3, 0], radii: [0.62, 0.62]}
  - {name: gate, cylinder: {from: [0, 0.87, 0], to: [0, 0.9, 0], radius: opening + 0.05}, stop: 1.2}
  - {name: dish, cone: {from: [0, 0, 0], to: [0, 0.35, 0], radii: [0.85, 1.05]}}

particles:
  - {material: teal, in: {cylinder: {from: [0, 1.5, 0], to: [0, 1.9, 0], radius: 0.58}}}
  - {material: gold, in: {cylinder: {from: [0, 1.9, 0], to: [0, 2.3, 0], radius: 0.58}}}

view: {center: [0, 1.02, 0], height: 3.1, pitch: 16}
