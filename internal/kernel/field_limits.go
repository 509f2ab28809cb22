package kernel

// Waves is the number of waves in turbulence.
const Waves = 12

// LeastSquare is the least square of a distance from an attractor, which keeps its pull within a float32.
const LeastSquare = 1e-15
