title: Clouds
description: Fair-weather clouds form, drift and melt away.
dimensions: 3
duration: 10

materials:
  # An unseen seed dies at once, and leaves a cloud: a wide grey base under a white heap.
  seed:
    kind: spark
    lifetime: 0.1
    opacity: 0
    on_death:
      - {material: base, count: 34, speed: {min: 0, max: 20}, direction: [0, 1, 0], spread: 90, ring: true}
      - {material: heap, count: 40, speed: {min: 3, max: 15}, direction: [0, 1, 0], spread: 80}
  base: &puff  # an anchor, for heap to reuse
    kind: spark
    lifetime: {min: 16, max: 20}
    sprite: puff
    color: "#dce6f8"
    size: {min: 2.2, max: 3.6}
    opacity: [0, 0.7, 0.8, 0.8, 0.7, 0]
  heap: {<<: *puff, color: white, size: {min: 1.8, max: 3.8}, brightness: 1.35}

forces:
  - drag: {rate: 5, wind: [0.5, 0, 0]}  # stops the puffs, then carries them along
  - turbulence: {strength: 0.25, size: 3, rate: 0.2}

emitters:
  - {material: seed, rate: 1.7, in: {box: {min: [-42, 4, -55], max: [34, 7, 4]}}, prewarm: 20}

view: {background: ["#1c60c0", "#5c9ce4", "#c4e0f8"], center: [0, 0, 0], height: 14, yaw: 0, pitch: -23, fov: 45}
