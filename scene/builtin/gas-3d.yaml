version: 1
title: Gas in three dimensions
description: 4,000 spheres collide in a box, seen from a circling camera.
seed: 42

# Every vector now has three numbers. y is still up.
dimensions: 3
bounds: {min: [-5, -3, -3], max: [5, 3, 3], restitution: 1}

materials:
  gas: {radius: 0.06, mass: 1, restitution: 1, color: "#3ddc84", hit_color: "#ff3b3b"}

particles:
  - material: gas
    count: 4000
    in: {box: {min: [-5, -3, -3], max: [5, 3, 3]}}
    # A speed without a direction means every direction. All start equally fast,
    # and collisions soon spread the speeds into Maxwell's distribution.
    speed: 1.5

# The view changes pictures only. Angles are in degrees.
view: {yaw: 20, pitch: 18, orbit: 1.5}
