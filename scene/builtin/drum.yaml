title: Turning drum
description: Friction carries grains up the wall until they avalanche, and the colours fold together.
duration: 12
gravity: [0, -9.81]

# Above 3.1 radians per second, the grains stay on the wall all the way round.
vars: {spin: 0.9}

materials:
  teal: {radius: {min: 0.014, max: 0.02}, restitution: 0.3, friction: 0.6, rolling_friction: 0.1, color: {one_of: ["#2ec4b6", "#22a89c", "#5fdccf"]}}
  rose: {radius: {min: 0.014, max: 0.02}, restitution: 0.3, friction: 0.6, rolling_friction: 0.1, color: {one_of: ["#ff6b8b", "#ec4f73", "#ff94ab"]}}

colliders:
  - name: drum
    circle: {radius: 1, hollow: true}
    motion: {spin: spin, start: 1}
  # Four lifters turn with it, about the same pivot.
  - {box: {min: [0.88, -0.015], max: [1, 0.015]}, motion: {spin: spin, pivot: [0, 0], start: 1}, color: "#8da2cc"}
  - {box: {min: [-1, -0.015], max: [-0.88, 0.015]}, motion: {spin: spin, pivot: [0, 0], start: 1}, color: "#8da2cc"}
  - {box: {min: [-0.015, 0.88], max: [0.015, 1]}, motion: {spin: spin, pivot: [0, 0], start: 1}, color: "#8da2cc"}
  - {box: {min: [-0.015, -1], max: [0.015, -0.88]}, motion: {spin: spin, pivot: [0, 0], start: 1}, color: "#8da2cc"}

particles:
  - {material: teal, in: {polygon: [[0, -0.97], [0, 0.4], [-0.88, 0.4], [-0.97, 0], [-0.84, -0.48], [-0.48, -0.84]]}}
  - {material: rose, in: {polygon: [[0, -0.97], [0, 0.4], [0.88, 0.4], [0.97, 0], [0.84, -0.48], [0.48, -0.84]]}}

view: {center: [0, 0], height: 2.2}
