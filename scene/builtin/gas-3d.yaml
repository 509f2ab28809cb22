version: 1
title: Gas in three dimensions
description: 4,000 spheres collide in a box, seen from a circling camera.
seed: 42

# Every vector now has three numbers. y is still up.
dimensions: 3
bounds: {min: [-5, -3, -3], max: [5, 3, 3], restitution: 1}

materials:
  gas:
    radius: 0.06
    mass: 1
    restitution: 1
    # A list of colours is a gradient: here, from slow to fast.
    color: ["#2547d0", "#2f9bf0", "#5fe3d0", "#ffd166", "#ff5d3b"]
    color_by: speed
    color_range: {min: 0.4, max: 2.8}

particles:
  - material: gas
    count: 4000
    in: {box: {min: [-5, -3, -3], max: [5, 3, 3]}}
    # A speed without a direction means every direction. All start equally fast,
    # and collisions soon spread the speeds into Maxwell's distribution.
    speed: 1.5

# The view changes pictures only. Angles are in degrees.
view: {yaw: 20, pitch: 24, orbit: 1.5}
