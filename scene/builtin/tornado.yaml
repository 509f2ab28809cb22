title: Tornado
description: A funnel hangs from a storm cloud, and tears up dust and debris.
dimensions: 3
duration: 8

materials:
  funnel:
    kind: spark
    lifetime: {min: 4.5, max: 5.5}
    drag: 4
    sprite: puff
    color: {one_of: ["#24262c", "#3c3e46", "#5c5e66"]}
    size: [0.25, 0.6, 1.3, 2.3, 3.2]
    opacity: [0.4, 0.5, 0.5, 0.5, 0]
  dust: {kind: spark, lifetime: 2, drag: 3, sprite: puff, color: "#94805c", size: [0.5, 1.6], opacity: [0, 0.3, 0.12, 0]}
  debris: {kind: spark, lifetime: {min: 2, max: 4}, drag: 1.2, sprite: square, color: "#1c1814", size: {min: 0.03, max: 0.1}, opacity: [1, 1, 1, 0]}
  cloud: {kind: spark, lifetime: 6, sprite: puff, color: {one_of: ["#20242c", "#30343e", "#444852"]}, size: {min: 3, max: 5}, opacity: [0, 0.8, 0.8, 0]}

colliders:
  - {box: {min: [-300, -1, -200], max: [300, 0, 20]}, color: "#646438"}

forces:
  # Strength swirls, pull holds the funnel together, lift raises it, and flare widens it with height.
  - vortex: {strength: 13, radius: 0.25, flare: 0.15, pull: 20, lift: 11.5}
    materials: [funnel, debris]
    motion: &sway {oscillate: {amplitude: [0.9, 0, 0], period: 6}}
  - vortex: {strength: 10, radius: 1.5, pull: 3, lift: 3}
    materials: dust
    motion: *sway
  # A force may be limited to a shape. This one flings the funnel's top wide.
  - vortex: {strength: 16, radius: 1.5, pull: -9}
    in: {plane: {point: [0, 5.8, 0], normal: [0, -1, 0]}}
    materials: funnel
  - turbulence: {strength: 2.5, size: 5, rate: 0.4}
    materials: [funnel, dust, debris]

emitters:
  - {material: funnel, rate: 240, in: {cylinder: {from: [0, 0.05, 0], to: [0, 0.2, 0], radius: 0.3}}, motion: *sway, prewarm: 6}
  - {material: dust, rate: 80, in: {cylinder: {from: [0, 0.05, 0], to: [0, 0.3, 0], radius: 1.2}}, motion: *sway, prewarm: 2}
  - {material: debris, rate: 90, in: {cylinder: {from: [0, 0.05, 0], to: [0, 0.3, 0], radius: 1.5}}, spin: {min: [0, 0, -9], max: [0, 0, 9]}, motion: *sway, prewarm: 4}
  - {material: cloud, rate: 30, in: {cylinder: {from: [-13, 9.3, 0], to: [13, 9.3, 0], radius: 1.3}}, speed: 0.3, prewarm: 6}

view: {background: ["#20242c", "#6c7478", "#d8d0a8", "#f0dca0"], center: [0, 4.2, 0], height: 11, yaw: 0, pitch: -8}
