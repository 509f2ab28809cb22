# Every kind of body, joint and bond that a deep world draws. The renderers' tests compare their pictures of it.
dimensions: 3
gravity: [0, -9.8, 0]
bounds: {min: [0, 0, 0], max: [5, 2.5, 3]}
materials:
  bead: {radius: 0.03, color: "#e8c890"}
  jelly: {radius: 0.05, color: "#ff5d8f"}
  pic: {radius: 0.03, texture: checks.png}
  ball: {radius: 0.08}
bodies:
  - {box: {min: [0.2, 0, 2], max: [0.7, 0.5, 2.5]}, friction: 0.5}
  - {box: {min: [0.7, 0, 2], max: [1.2, 0.5, 2.5]}, friction: 0.5}
  - {box: {min: [0.45, 0.5, 2], max: [0.95, 1, 2.5]}, friction: 0.5}
  - {box: {min: [1.4, 0, 2], max: [2.2, 0.6, 2.6]}, texture: checks.png}
  - {sphere: {center: [2.8, 0.35, 2.4], radius: 0.35}, color: "#6fc3df"}
  - {capsule: {from: [3.4, 0.15, 2.7], to: [4.2, 0.15, 2.6], radius: 0.15}}
  - {name: door, box: {min: [4, 0.1, 1], max: [4.8, 1.2, 1.1]}, color: "#88ff8860"}
  - {name: b, box: {min: [3.2, 1.2, 1], max: [3.5, 1.5, 1.3]}}
joints:
  - {hinge: {at: [4, 0.5, 1.05], axis: [0,1,0]}, bodies: [door]}
  - {link: {from: [3.35, 2.4, 1.15], to: [3.35, 1.5, 1.15], stiffness: 2000}, bodies: [b]}
particles:
  - {material: bead, in: {segment: {from: [3, 2.3, 2], to: [4.8, 2.3, 2]}}, bond: {pins: [{at: [3, 2.3, 2]}]}}
  - {material: jelly, in: {sphere: {center: [2.6, 0.5, 1], radius: 0.45}}, bond: {}}
  - {material: pic, in: {box: {min: [0.4, 1.3, 1], max: [2, 2.3, 1]}}, bond: {pins: [{at: [0.4, 2.3, 1]}]}}
  - {material: ball, count: 30, in: {box: {min: [0.2, 0.1, 1.3], max: [4.5, 0.3, 1.9]}}}
