title: Jelly
description: Soft shapes tumble down two ramps, and squash into a heap.
duration: 8
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [6.4, 3.6]}

vars:
  firm: 9000  # one bond's force for each metre of stretch
  soft: 3500

materials:
  cherry: {radius: 0.025, mass: 0.1, friction: 0.4, color: "#ff5d73"}
  lime: {radius: 0.025, mass: 0.1, friction: 0.4, color: "#8ee05a"}
  lemon: {radius: 0.025, mass: 0.1, friction: 0.4, color: "#ffd84d"}
  grape: {radius: 0.025, mass: 0.1, friction: 0.4, color: "#b48cff"}
  mint: {radius: 0.025, mass: 0.1, friction: 0.4, color: "#4dd9d0"}

colliders:
  - {capsule: {from: [0, 2.1], to: [1.7, 1.55], radius: 0.05}, friction: 0.05}
  - {capsule: {from: [6.4, 2.1], to: [4.7, 1.55], radius: 0.05}, friction: 0.05}
  - {polygon: [[0, 0], [1.9, 0], [0, 1.0]], friction: 0.05}
  - {polygon: [[6.4, 0], [4.5, 0], [6.4, 1.0]], friction: 0.05}

particles:
  # A bond on a lattice that fills an area makes a soft body.
  - {material: cherry, in: {box: {min: [2.75, 2.3], max: [3.65, 3.2], rotate: 25}}, bond: {stiffness: firm, damping: 0.5}}
  - {material: lime, in: {circle: {center: [0.6, 2.9], radius: 0.48}}, bond: {stiffness: soft, damping: 0.5}}
  - {material: mint, in: {capsule: {from: [1.5, 2.3], to: [2.1, 3.1], radius: 0.26}}, bond: {stiffness: soft, damping: 0.5}}
  - {material: grape, in: {box: {min: [5.3, 2.5], max: [6.2, 3.2], rotate: -10}}, bond: {stiffness: soft, damping: 0.5}}
  - material: lemon
    in: {polygon: [[4.5, 3.45], [4.33, 3.05], [3.9, 3.02], [4.22, 2.73], [4.13, 2.3], [4.5, 2.53], [4.87, 2.3], [4.78, 2.73], [5.1, 3.02], [4.67, 3.05]]}
    bond: {stiffness: 3 * firm, damping: 0.5}
