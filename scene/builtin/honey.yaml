title: Honey
description: Honey heaps up, creeps off a ledge and drapes a peg.
duration: 8
gravity: [0, -9.81]
bounds: {min: [-2.5, 0], max: [2.5, 3.5]}

materials:
  # Viscosity is what makes it honey. Try 0.02 for syrup, or 0 for tea.
  honey: {kind: liquid, radius: 0.012, density: 1400, viscosity: 0.5, color: "#f5a50f"}

colliders:
  - {box: {min: [-1.5, 1.85], max: [0.3, 1.97], rotate: -20}, color: "#8a5a36"}
  - {circle: {center: [0.45, 0.9], radius: 0.25}, color: "#8a5a36"}

emitters:
  - {material: honey, in: {segment: {from: [-0.55, 3.05], to: [-0.35, 3.05]}}, velocity: [0, -2.2], rate: 760, stop: 7}

view: {center: [0, 1.45], height: 3.05, background: ["#1c1410", "#0d0a0a"]}
