title: Slosh
description: A tank is shaken in time with its own wave, until the wave breaks.
duration: 10
gravity: [0, -9.81]

materials:
  water: {kind: liquid, radius: 0.015, color: "#17a8c8"}
  buoy: {radius: 0.13, density: 400, color: "#ff7b54"}

colliders:
  # Water 1 deep in a tank 4 wide swings with a period of 2.8 seconds.
  - box: {min: [-2, 0], max: [2, 2.7], hollow: true}
    motion: {oscillate: {amplitude: [0.25, 0], period: 2.8}}

particles:
  - {material: buoy, at: [0, 1]}
  - {material: water, in: {box: {min: [-2, 0], max: [2, 1]}}}

view: {center: [0, 1.35], width: 5, height: 3.1}
