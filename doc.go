// Package mote is a particle physics engine for two and three dimensions.
//
// A [World] holds particles of some [Material]: balls that collide and pile up, sparks that bounce
// only off walls, liquids, and boids. An [Emitter] or a [Placement] makes them, and a [Collider], a [Force]
// or a [Zone] acts on them. Collisions are swept and resolved in time order, so no particle is too fast
// for a wall. But a moving wall that crushes a particle against a fixed one passes over it.
//
// A [Body] is a rigid solid that pushes particles and is pushed by them, and a [Joint] ties two together.
// A [Bond] ties balls into ropes, cloth and soft bodies.
//
// Units are whatever you keep consistent: metres and pixels work alike. Times are in seconds, angles in
// degrees, and spins in radians per second. The structs here are also the keys of scene files, which
// package scene reads. Their zero values are useful. A field for which absent differs from 0 is a
// pointer, written new(0.5). Structs may gain fields, so their literals must name them.
//
// # Stepping
//
// [World.Step] takes one fixed step, and [World.Particles] gives the particles as columns. A game
// calls [World.Advance] with each frame's time instead, and draws [World.InterpolatedParticles].
// After either, [World.Hits], [World.Deaths] and [World.Crossings] tell what happened. They are
// slices, not callbacks, so you may change the world as you read them.
//
// # Between steps
//
//   - Move things: [World.MoveCollider], [World.MoveEmitter], [World.SetVelocity], [World.SetBodyVelocity].
//   - Make things happen: [World.Burst], [World.Spawn], [World.ApplyImpulse], [World.ApplyRadialImpulse].
//   - Dig and build: [World.SetCell], [World.SetCellsIn].
//   - Ask: [World.CastRay], [World.ParticlesIn], [World.CollidersAt], [World.Touches], [World.Depth], [World.Stats].
//   - Change colliders, bodies, joints, emitters, forces and zones. Each has Add, Set and Remove, a Find by name, and a getter,
//     such as [World.FindEmitter], [World.Emitter] and [World.SetEmitter]. Particles have all but Find.
//   - Tune the world: [World.SetGravity], [World.SetMaterial]. Materials cannot be removed.
//
// # Handles and errors
//
// A handle refers to one object in one world, and can be compared and used as a map key. Once the
// object is gone, or in another world, it gives [ErrGone]. A bad value, such as NaN, gives a [*FieldError]
// and changes nothing. Nothing that you pass to a world or a snapshot causes a panic, not even nil,
// unless your own [ForceFunc] or file system panics.
//
// # The same bits
//
// Within one release, the same inputs give the same bits on every platform and for any number of
// threads; [World.Hash] checks it. [World.Save] and [World.Restore] are cheap enough for rollback.
// Your own inputs must be the same too: package math's Sin, Exp and the like differ between platforms, and
// Go may fuse a*b + c unless it is written float64(a*b) + c. The methods of [Vec] are safe.
//
// A World is not safe for concurrent use, not even to read, but separate worlds share nothing that changes.
package mote
