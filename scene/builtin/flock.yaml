version: 1
title: Starlings at dusk
description: Two flocks of birds, each heeding only its neighbours, wheel over the trees.
seed: 3
duration: 12

# Boids turn away from the walls of the bounds, as they do from colliders.
bounds: {min: [-18, -10], max: [18, 10]}

# Each material flocks by itself. The first is drawn small and pale, to look far away.
materials:
  distant:
    kind: boid
    flock: {sight: 1, spacing: 0.28, speed: {min: 1, max: 2.2}, separation: 0.4, cohesion: 0.15, alignment: 3}
    sprite: bird
    size: {min: 0.14, max: 0.24}
    color: "#5c3d6ecc"
  starling:
    kind: boid
    # Sight and speed set the scale. The weights of the urges are 1 by default.
    flock: {sight: 1.6, spacing: 0.75, speed: {min: 2.5, max: 5}, separation: 0.6, cohesion: 0.5}
    # A bird points the way it flies.
    sprite: bird
    size: {min: 0.36, max: 0.68}
    color: {one_of: ["#120d1b", "#1c1428", "#281b38"]}

particles:
  - {material: distant, count: 900, in: {box: {min: [2, -3], max: [14, 0]}}, speed: 2, direction: [-1, 0], spread: 30}
  - {material: starling, count: 300, in: {box: {min: [-14, 0], max: [4, 7]}}, speed: 4, direction: [1, 0], spread: 60}

forces:
  # Weak springs keep the flocks over their roosts, and gusts keep changing their shapes.
  - {spring: {center: [0, 1.5], stiffness: 0.6}, materials: starling}
  - {spring: {center: [0, -1], stiffness: 0.08}, materials: distant}
  - {turbulence: {strength: 2.5, size: 5, rate: 0.5}, materials: starling}
  - {turbulence: {strength: 0.7, size: 5, rate: 0.3}, materials: distant}

colliders:
  # Far hills.
  - color: "#8a4a63"
    polygon: [[-18, -6.05], [-16, -6.87], [-14, -7.3], [-12, -7.26], [-10, -6.78], [-8, -6.26], [-6, -6.03], [-4, -6.01],
      [-2, -5.94], [0, -5.76], [2, -5.77], [4, -6.19], [6, -6.83], [8, -7.24], [10, -7.17], [12, -6.81],
      [14, -6.52], [16, -6.42], [18, -5.55], [18, -10], [-18, -10]]
  # Fir trees.
  - color: "#1c1428"
    polygon: [[-13.01, -7.89], [-13.36, -7.17], [-13.17, -7.21], [-13.48, -6.51], [-13.35, -6.55], [-13.6, -5.8],
      [-13.85, -6.55], [-13.72, -6.51], [-14.03, -7.21], [-13.84, -7.17], [-14.19, -7.89]]
  - color: "#1c1428"
    polygon: [[-11.59, -7.98], [-12.08, -6.99], [-11.82, -7.05], [-12.24, -6.09], [-12.06, -6.15], [-12.4, -5.13],
      [-12.74, -6.15], [-12.56, -6.09], [-12.98, -7.05], [-12.72, -6.99], [-13.21, -7.98]]
  - color: "#1c1428"
    polygon: [[-10.81, -8.16], [-11.11, -7.57], [-10.95, -7.6], [-11.2, -7.03], [-11.1, -7.06], [-11.3, -6.45],
      [-11.5, -7.06], [-11.4, -7.03], [-11.65, -7.6], [-11.49, -7.57], [-11.79, -8.16]]
  - color: "#1c1428"
    polygon: [[9.66, -7.49], [9.38, -6.93], [9.53, -6.97], [9.29, -6.42], [9.39, -6.46], [9.2, -5.88], [9.01, -6.46],
      [9.11, -6.42], [8.87, -6.97], [9.02, -6.93], [8.74, -7.49]]
  - color: "#1c1428"
    polygon: [[11.16, -7.41], [10.7, -6.49], [10.94, -6.54], [10.55, -5.65], [10.72, -5.7], [10.4, -4.75], [10.08, -5.7],
      [10.25, -5.65], [9.86, -6.54], [10.1, -6.49], [9.64, -7.41]]
  - color: "#1c1428"
    polygon: [[12.77, -7.38], [12.19, -6.19], [12.5, -6.26], [11.99, -5.11], [12.21, -5.18], [11.8, -3.96], [11.39, -5.18],
      [11.61, -5.11], [11.1, -6.26], [11.41, -6.19], [10.83, -7.38]]
  - color: "#1c1428"
    polygon: [[13.82, -7.49], [13.45, -6.74], [13.65, -6.78], [13.32, -6.05], [13.46, -6.09], [13.2, -5.31],
      [12.94, -6.09], [13.08, -6.05], [12.75, -6.78], [12.95, -6.74], [12.58, -7.49]]
  # The ground.
  - color: "#1c1428"
    polygon: [[-18, -7.37], [-16, -7.56], [-14, -7.76], [-12, -7.98], [-10, -8.18], [-8, -8.34], [-6, -8.44], [-4, -8.44],
      [-2, -8.36], [0, -8.21], [2, -8.01], [4, -7.79], [6, -7.59], [8, -7.44], [10, -7.36], [12, -7.36],
      [14, -7.46], [16, -7.62], [18, -8.24], [18, -10], [-18, -10]]

view:
  background: ["#4a5a9c", "#9a7fb5", "#f0a08a", "#ffd08a", "#ffe3a3"]
  center: [0, 0]
  width: 32
  height: 18
  hide_bounds: true
