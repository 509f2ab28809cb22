title: Pour
description: A tap fills a glass, and two pieces of ice drop in.
duration: 9
gravity: [0, -9.81]
bounds: {min: [-3.8, 0], max: [3.8, 4.2], edge: [remove, wall]}

materials:
  water: {kind: liquid, radius: 0.0125, viscosity: 0.01, color: "#38a8f0"}
  ice: {radius: 0.2, density: 700, color: "#dff4ffe0"}

colliders:
  # The glass is a line with no thickness, and still does not leak.
  - {polyline: [[-1.1, 2.7], [-0.8, 0.15], [0.8, 0.15], [1.1, 2.7]], color: "#cfe3f5"}
  - {box: {min: [-0.82, 0], max: [0.82, 0.15]}, color: "#55708f"}
  # The tap has a short, hollow spout, with the emitter inside it.
  - color: "#8794ad"
    polygon: [[-3.8, 3.6], [-0.64, 3.6], [-0.54, 3.5], [-0.54, 3.2], [-0.5, 3.2], [-0.5, 3.45], [-0.2, 3.45], [-0.2, 3.2], [-0.16, 3.2],
              [-0.16, 3.62], [-0.2, 3.76], [-0.3, 3.88], [-0.42, 3.94], [-0.55, 3.96], [-3.8, 3.96]]

emitters:
  # A full jet has a rate of width × speed / (2 × radius)²: here 0.25 × 2.5 / 0.025².
  - {material: water, in: {segment: {from: [-0.475, 3.43], to: [-0.225, 3.43]}}, velocity: [0, -2.5], rate: 1000, stop: 5.2}
  - {material: ice, at: [0.5, 2.9], bursts: [{time: 5.6, count: 1}, {time: 6.3, count: 1}]}

view: {hide_bounds: true, center: [0, 2.05], height: 4.25}
