title: Honey
description: A thick thread of honey folds on itself, and creeps over a ledge.
duration: 10
gravity: [0, -9.81]
bounds: {min: [-2.5, 0], max: [2.5, 3.2]}

materials:
  # Viscosity is what makes it honey. Try 0.02 for syrup, or 0 for tea.
  honey: {kind: liquid, radius: 0.012, density: 1400, viscosity: 0.5, color: "#f5a50f"}

colliders:
  - {box: {min: [-1.3, 1.3], max: [0.3, 1.42], rotate: -10}, color: "#8a5a36"}
  - {circle: {center: [0.55, 0.55], radius: 0.25}, color: "#8a5a36"}

emitters:
  - {material: honey, in: {segment: {from: [-0.572, 3.15], to: [-0.428, 3.15]}}, velocity: [0, -1.2], rate: 300, stop: 9}

view: {background: ["#1c1410", "#0d0a0a"]}
