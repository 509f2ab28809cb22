title: Pour
description: A tap fills a glass, and two pieces of ice drop in.
duration: 7
gravity: [0, -9.81]
bounds: {min: [-3.8, 0], max: [3.8, 4.2], edge: [remove, wall]}

materials:
  water: {kind: liquid, radius: 0.0125, color: "#38a8f0"}
  ice: {radius: {min: 0.2, max: 0.24}, density: 800, color: "#dff4ffe0"}

colliders:
  # The glass is a line with no thickness, and still does not leak.
  - {polyline: [[-1.1, 2.7], [-0.8, 0.15], [0.8, 0.15], [1.1, 2.7]], color: "#cfe3f5"}
  - {box: {min: [-0.82, 0], max: [0.82, 0.15]}, color: "#55708f"}
  # The tap is two walls, with the emitter between them.
  - {polygon: [[-3.8, 3.6], [-0.62, 3.6], [-0.55, 3.53], [-0.55, 3.2], [-0.49, 3.2], [-0.49, 3.56], [-0.59, 3.66], [-3.8, 3.66]], color: &steel "#8794ad"}
  - {polygon: [[-3.8, 3.94], [-0.47, 3.94], [-0.21, 3.68], [-0.21, 3.2], [-0.15, 3.2], [-0.15, 3.71], [-0.44, 4], [-3.8, 4]], color: *steel}

emitters:
  # A full jet has a rate of width × speed / (2 × radius)²: here 0.25 × 2.5 / 0.025².
  - {material: water, in: {segment: {from: [-0.475, 3.45], to: [-0.225, 3.45]}}, velocity: [0, -2.5], rate: 1000, stop: 5.5}
  - {material: ice, at: [0.5, 3.9], bursts: [{time: 3, count: 1}, {time: 4.2, count: 1}]}

view: {hide_bounds: true, center: [0, 2.05], height: 4.25}
