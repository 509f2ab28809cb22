version: 1
title: Schools of fish
description: Three kinds of fish keep to their own schools, and swim round rocks and weed.
seed: 2
duration: 12
bounds: {min: [-9, -4.5], max: [9, 5]}

# Boids heed only their own material, so each kind makes its own school.
materials:
  sardine:
    kind: boid
    flock: {sight: 0.8, spacing: 0.32, speed: {min: 1.2, max: 2.2}}
    sprite: fish
    size: {min: 0.26, max: 0.34}
    color: {one_of: ["#e8f6ff", "#b9e2f5", "#8fcbe8"]}
  tang:
    kind: boid
    flock: {sight: 1.1, speed: {min: 0.8, max: 1.5}}
    sprite: fish
    size: {min: 0.42, max: 0.52}
    color: {one_of: ["#ffd93b", "#ffc21f"]}
  snapper:
    kind: boid
    flock: {sight: 1.5, spacing: 1, speed: {min: 0.6, max: 1.1}}
    sprite: fish
    size: {min: 0.75, max: 1}
    color: {one_of: ["#ff7a45", "#ff5d5d"]}
  bubble:
    kind: spark
    lifetime: {min: 4, max: 7}
    size: {min: 0.05, max: 0.16}
    color: "#ffffff22"
    outline: "#d8f6ff99"
    opacity: [1, 1, 1, 0]

particles:
  - {material: sardine, count: 420, in: {circle: {center: [-3, 1.5], radius: 2.6}}, speed: 1.5, direction: [1, 0], spread: 50}
  - {material: tang, count: 45, in: {circle: {center: [4, 1], radius: 1.8}}, speed: 1, direction: [-1, 0], spread: 30}
  - {material: snapper, count: 7, in: {circle: {center: [0, -1], radius: 1.5}}, speed: 1, direction: [1, 0]}

emitters:
  - {material: bubble, at: [-4.3, -3.2], rate: 4, speed: {min: 0.8, max: 1.3}, direction: [0, 1], spread: 6, prewarm: 7}
  - {material: bubble, at: [5.2, -2.7], rate: 3, speed: {min: 0.8, max: 1.3}, direction: [0, 1], spread: 6, prewarm: 7}

forces:
  - turbulence: {strength: 0.2, size: 2}
  # Without this, the schools would mostly follow the edges of the picture.
  - {spring: {center: [0, 0.8], stiffness: 0.12}, materials: [sardine, tang, snapper]}

# The fish steer round all of these.
colliders:
  # Weed.
  - color: "#14806a"
    polygon: [[-7.13, -4.2], [-6.98, -3.77], [-6.98, -3.34], [-7.11, -2.91], [-7.22, -2.49], [-7.21, -2.06],
      [-7.11, -1.63], [-7.07, -1.2], [-7.19, -1.63], [-7.36, -2.06], [-7.43, -2.49], [-7.34, -2.91], [-7.21, -3.34],
      [-7.18, -3.77], [-7.27, -4.2]]
  - color: "#22a57c"
    polygon: [[-6.51, -4.2], [-6.56, -3.89], [-6.64, -3.57], [-6.71, -3.26], [-6.7, -2.94], [-6.65, -2.63], [-6.58, -2.31],
      [-6.57, -2], [-6.67, -2.31], [-6.8, -2.63], [-6.92, -2.94], [-6.94, -3.26], [-6.88, -3.57], [-6.76, -3.89],
      [-6.65, -4.2]]
  - color: "#14806a"
    polygon: [[-6.28, -4.2], [-6.28, -3.99], [-6.25, -3.77], [-6.21, -3.56], [-6.15, -3.34], [-6.11, -3.13],
      [-6.09, -2.91], [-6.12, -2.7], [-6.18, -2.91], [-6.27, -3.13], [-6.36, -3.34], [-6.44, -3.56], [-6.49, -3.77],
      [-6.48, -3.99], [-6.42, -4.2]]
  - color: "#22a57c"
    polygon: [[1.48, -4.2], [1.53, -4], [1.53, -3.8], [1.49, -3.6], [1.41, -3.4], [1.32, -3.2], [1.23, -3], [1.17, -2.8],
      [1.15, -3], [1.16, -3.2], [1.2, -3.4], [1.25, -3.6], [1.3, -3.8], [1.33, -4], [1.34, -4.2]]
  - color: "#22a57c"
    polygon: [[6.69, -4.2], [6.62, -3.9], [6.59, -3.6], [6.61, -3.3], [6.68, -3], [6.75, -2.7], [6.77, -2.4], [6.71, -2.1],
      [6.69, -2.4], [6.6, -2.7], [6.47, -3], [6.38, -3.3], [6.35, -3.6], [6.42, -3.9], [6.55, -4.2]]
  - color: "#14806a"
    polygon: [[7.05, -4.2], [7.18, -3.76], [7.33, -3.31], [7.33, -2.87], [7.18, -2.43], [7.05, -1.99], [7.06, -1.54],
      [7.16, -1.1], [6.98, -1.54], [6.89, -1.99], [6.97, -2.43], [7.09, -2.87], [7.09, -3.31], [6.98, -3.76],
      [6.9, -4.2]]
  # Rocks.
  - {circle: {center: [-4.4, -4.1], radius: 0.85}, color: "#27405f"}
  - {circle: {center: [-3.4, -4.1], radius: 0.5}, color: "#34506f"}
  - {circle: {center: [5, -4], radius: 1.2}, color: "#27405f"}
  - {circle: {center: [3.7, -4.1], radius: 0.7}, color: "#34506f"}
  # Sand.
  - color: "#b39b6b"
    polygon: [[-9, -3.86], [-8, -3.84], [-7, -3.88], [-6, -3.97], [-5, -4.06], [-4, -4.12], [-3, -4.1], [-2, -4.03],
      [-1, -3.94], [0, -3.86], [1, -3.84], [2, -3.89], [3, -3.97], [4, -4.07], [5, -4.12], [6, -4.1], [7, -4.03],
      [8, -3.94], [9, -3.86], [9, -4.6], [-9, -4.6]]

view:
  background: ["#2fb4d6", "#127bb0", "#0b4a80", "#082a54"]
  center: [0, 0]
  width: 16
  height: 9
  hide_bounds: true
