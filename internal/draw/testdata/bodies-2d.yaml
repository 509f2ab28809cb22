# Every kind of body, joint and bond that a flat world draws. The renderers' tests compare their pictures of it.
gravity: [0, -9.8]
bounds: {min: [0, 0], max: [8, 4.5]}
materials:
  bead: {radius: 0.03, color: "#e8c890"}
  jelly: {radius: 0.04, color: "#ff5d8f"}
  pic: {radius: 0.04, texture: checks.png}
bodies:
  - {box: {min: [0.2, 0], max: [0.7, 0.5]}, friction: 0.5}
  - {box: {min: [0.7, 0], max: [1.2, 0.5]}, friction: 0.5}
  - {box: {min: [0.45, 0.5], max: [0.95, 1]}, friction: 0.5}
  - {box: {min: [1.4, 0], max: [2.3, 0.6]}, texture: checks.png}
  - {circle: {center: [2.8, 0.4], radius: 0.4}, color: "#6fc3df"}
  - {polygon: [[3.4,0],[3.4,0.8],[3.7,0.3],[4.1,0.3],[4.4,0.8],[4.4,0],[4,0]], color: "#d9534f"}
  - name: wheel
    spin: 1
    shapes:
      - capsule: {from: [0.5, 3], to: [1.9, 3], radius: 0.05}
      - capsule: {from: [1.2, 2.3], to: [1.2, 3.7], radius: 0.05}
      - circle: {center: [1.2, 3], radius: 0.2}
  - {name: a, circle: {center: [3, 3], radius: 0.2}, color: "#333"}
  - {name: b, box: {min: [3.6, 2.8], max: [4, 3.2]}}
  - {name: c, box: {min: [4.6, 2.8], max: [5, 3.2]}, velocity: [0, 4], color: "#88ff8880"}
joints:
  - {hinge: {at: [1.2, 3]}, bodies: [wheel]}
  - {link: {from: [2.5, 4.2], to: [3, 3]}, bodies: [a]}
  - {link: {from: [3.8, 4.3], to: [3.8, 3.2], stiffness: 9000}, bodies: [b]}
  - {link: {from: [4.5, 4.3], to: [4.8, 3.2], slack: true}, bodies: [c]}
particles:
  - {material: bead, in: {segment: {from: [5.3, 4], to: [7.8, 4]}}, bond: {pins: [{at: [5.3, 4]}]}}
  - {material: jelly, in: {circle: {center: [5.4, 0.7], radius: 0.6}}, bond: {stiffness: 3000}}
  - {material: pic, in: {box: {min: [6.4, 0.1], max: [7.6, 0.9]}}, bond: {}}
