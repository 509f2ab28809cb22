title: Pour
description: A tap fills a glass, and lifts the ice in it.
duration: 9
gravity: [0, -9.81]
bounds: {min: [-3, 0], max: [3, 4.6], edge: [remove, wall]}

materials:
  water: {kind: liquid, radius: 0.014, color: "#38a8f0"}
  ice: {radius: {min: 0.17, max: 0.22}, density: 800, color: "#dff4ff"}

colliders:
  # The glass is a line with no thickness, and still does not leak.
  - {polyline: [[-1.1, 2.9], [-0.8, 0.15], [0.8, 0.15], [1.1, 2.9]], color: "#cfe3f5"}
  - {box: {min: [-0.82, 0], max: [0.82, 0.15]}, color: "#55708f"}
  - {polygon: [[-3, 4.3], [-3, 4], [-0.55, 4], [-0.45, 3.9], [-0.45, 3.72], [-0.15, 3.72], [-0.15, 4], [-0.25, 4.2], [-0.45, 4.3]], color: "#8794ad"}

emitters:
  # A full jet has a rate of width × speed / (2 × radius)²: here 0.2 × 2.5 / 0.028².
  - {material: water, in: {segment: {from: [-0.4, 3.7], to: [-0.2, 3.7]}}, velocity: [0, -2.5], rate: 638, stop: 7.5}

particles:
  - {material: ice, count: 3, in: {box: {min: [-0.6, 0.4], max: [0.6, 1.2]}}}

view: {hide_bounds: true, center: [0, 2.2], height: 4.6}
