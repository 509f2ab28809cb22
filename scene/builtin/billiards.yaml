title: Billiards
description: A break, seen from above. Balls that reach a pocket are removed.
duration: 6

vars: {r: 0.0286, row: 0.0497, apex: 0.62}

# Drag stands for the cloth.
materials:
  cue: {radius: r, mass: 0.17, restitution: 0.97, friction: 0.06, drag: 0.35, color: "#f6f2e4"}
  red: {radius: r, mass: 0.17, restitution: 0.97, friction: 0.06, drag: 0.35, color: "#d8342c"}
  yellow: {radius: r, mass: 0.17, restitution: 0.97, friction: 0.06, drag: 0.35, color: "#f5c02c"}
  black: {radius: r, mass: 0.17, restitution: 0.97, friction: 0.06, drag: 0.35, color: "#14141a"}
  # Nothing is made of this, so a collider that acts on it alone is only scenery.
  scenery: {kind: spark}

colliders:
  - {box: {min: [-1.42, -0.785], max: [1.42, 0.785]}, materials: scenery, color: "#4a2c1a"}
  - {box: {min: [-1.32, -0.685], max: [1.32, 0.685]}, materials: scenery, color: "#14704a"}
  - {circle: {center: [-1.295, -0.66], radius: 0.068}, materials: scenery, color: "#07090c", repeat: [{count: 2, offset: [2.59, 0]}, {count: 2, offset: [0, 1.32]}]}
  - {circle: {center: [0, -0.695], radius: 0.062}, materials: scenery, color: "#07090c", repeat: {count: 2, offset: [0, 1.39]}}
  # The cushions.
  - {polygon: [[-1.235, -0.685], [-1.185, -0.635], [-0.08, -0.635], [-0.06, -0.685]], restitution: 0.8, friction: 0.2, color: "#0c5236"}
  - {polygon: [[1.235, -0.685], [1.185, -0.635], [0.08, -0.635], [0.06, -0.685]], restitution: 0.8, friction: 0.2, color: "#0c5236"}
  - {polygon: [[-1.235, 0.685], [-1.185, 0.635], [-0.08, 0.635], [-0.06, 0.685]], restitution: 0.8, friction: 0.2, color: "#0c5236"}
  - {polygon: [[1.235, 0.685], [1.185, 0.635], [0.08, 0.635], [0.06, 0.685]], restitution: 0.8, friction: 0.2, color: "#0c5236"}
  - {polygon: [[-1.32, -0.6], [-1.27, -0.55], [-1.27, 0.55], [-1.32, 0.6]], restitution: 0.8, friction: 0.2, color: "#0c5236"}
  - {polygon: [[1.32, -0.6], [1.27, -0.55], [1.27, 0.55], [1.32, 0.6]], restitution: 0.8, friction: 0.2, color: "#0c5236"}
  # Only a ball that has gone into a pocket can reach this.
  - {name: pockets, box: {min: [-1.34, -0.715], max: [1.34, 0.715], hollow: true}, on_hit: {remove: true}, color: transparent}

particles:
  - {material: cue, at: [-0.9, 0.12], velocity: [11, -0.85]}
  - {material: red, at: [apex, 0]}
  - {material: yellow, at: [apex + row, -1.002 * r]}
  - {material: red, at: [apex + row, 1.002 * r]}
  - {material: red, at: [apex + 2 * row, -2.004 * r]}
  - {material: black, at: [apex + 2 * row, 0]}
  - {material: yellow, at: [apex + 2 * row, 2.004 * r]}
  - {material: yellow, at: [apex + 3 * row, -3.006 * r]}
  - {material: red, at: [apex + 3 * row, -1.002 * r]}
  - {material: yellow, at: [apex + 3 * row, 1.002 * r]}
  - {material: red, at: [apex + 3 * row, 3.006 * r]}
  - {material: red, at: [apex + 4 * row, -4.008 * r]}
  - {material: yellow, at: [apex + 4 * row, -2.004 * r]}
  - {material: yellow, at: [apex + 4 * row, 0]}
  - {material: red, at: [apex + 4 * row, 2.004 * r]}
  - {material: yellow, at: [apex + 4 * row, 4.008 * r]}

view: {center: [0, 0], height: 1.85}
