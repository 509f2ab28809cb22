title: Hourglass
description: Sand runs through the neck at a steady rate, however much lies above.
duration: 4
gravity: [0, -9.81]

# Below about five grains across, the neck jams. Try --set vars.neck=0.1.
vars: {neck: 0.21}

materials:
  amber: {radius: {min: 0.014, max: 0.018}, restitution: 0.2, friction: 0.4, rolling_friction: 0.15, color: {one_of: ["#f2b84b", "#e8a33a", "#f7cf78"]}}
  coral: {radius: {min: 0.014, max: 0.018}, restitution: 0.2, friction: 0.4, rolling_friction: 0.15, color: {one_of: ["#e0583f", "#cf4632", "#ec7558"]}}

colliders:
  - name: glass
    color: "#9fd0ee"
    polyline: [
      [-neck/2, 0], [-neck/2 - 0.04, 0.1], [-0.5, 0.46], [-0.76, 0.78], [-0.92, 1.1], [-0.98, 1.4], [-0.98, 1.65], [-0.92, 1.9],
      [0.92, 1.9], [0.98, 1.65], [0.98, 1.4], [0.92, 1.1], [0.76, 0.78], [0.5, 0.46], [neck/2 + 0.04, 0.1], [neck/2, 0],
      [neck/2 + 0.04, -0.1], [0.5, -0.46], [0.76, -0.78], [0.92, -1.1], [0.98, -1.4], [0.98, -1.65], [0.92, -1.9],
      [-0.92, -1.9], [-0.98, -1.65], [-0.98, -1.4], [-0.92, -1.1], [-0.76, -0.78], [-0.5, -0.46], [-neck/2 - 0.04, -0.1], [-neck/2, 0]]
  # A gate holds the sand until it has settled.
  - {segment: {from: [-neck/2, 0], to: [neck/2, 0]}, stop: 0.8, color: "#9fd0ee"}
  # The frame: two posts and two ends.
  - {box: {min: [-1.2, -1.9], max: [-1.12, 1.9]}, repeat: {count: 2, offset: [2.32, 0]}, color: "#5a3a26"}
  - {box: {min: [-1.32, -2.06], max: [1.32, -1.91]}, repeat: {count: 2, offset: [0, 3.97]}, color: "#7a5034"}

# Stripes show how the sand moves: the middle goes first.
particles:
  - {material: amber, in: {polygon: [[-0.1, 0.06], [0.1, 0.06], [0.68, 0.72], [-0.68, 0.72]]}}
  - {material: coral, in: {polygon: [[-0.7, 0.72], [0.7, 0.72], [0.85, 1.01], [-0.85, 1.01]]}}
  - {material: amber, in: {polygon: [[-0.85, 1.01], [0.85, 1.01], [0.93, 1.3], [-0.93, 1.3]]}}
  - {material: coral, in: {box: {min: [-0.93, 1.3], max: [0.93, 1.55]}}}
  - {material: amber, in: {box: {min: [-0.91, 1.55], max: [0.91, 1.8]}}}

view: {center: [0, 0], height: 4.4}
